-- Crashes two gliders at right angles in every way, and lays out one crash for each different result.
local g = golly()
g.new("Collisions")
g.setrule("B3/S23")

local glider = g.parse("bo$2bo$3o!")
local seen, kept = {}, {}
for lane = -8, 8 do
    for phase = 0, 3 do
        local other = g.transform(g.evolve(glider, phase), 20, lane, -1, 0, 0, 1)
        local crash = g.join(glider, other)
        g.new("")
        g.putcells(crash)
        g.run(256)
        local have_missed = g.getpop() == "10" and g.getrect()[3] > 100
        local result = g.empty() and 0 or g.hash(g.getrect())
        if not have_missed and not seen[result] then
            seen[result] = true
            kept[#kept + 1] = crash
        end
    end
end

g.new("")
for number, crash in ipairs(kept) do
    g.putcells(crash, (number - 1) % 6 * 100, (number - 1) // 6 * 100)
end
g.fit()
g.show(#kept .. " collisions. Run the pattern to see them.")
