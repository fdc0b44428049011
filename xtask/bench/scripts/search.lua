-- Small soups in turn, as a search script tries them. It writes a checksum and its own milliseconds to $RESULT.
local g = golly()
local seed, checksum, began = 1, 0, g.millisecs()

local function soup()
    local cells = {}
    for place = 0, 35 do
        seed = (seed * 1103515245 + 12345) % 2147483648
        if seed >= 1073741824 then table.move({place % 6, place // 6}, 1, 2, #cells + 1, cells) end
    end
    return cells
end

local function note(number) checksum = (checksum * 31 + number) % 1000000007 end

-- With $LEAN it avoids the two calls that are slowest in Golly, as a script that was tuned for Golly does.
local is_lean = os.getenv("LEAN")
g.new("")
g.setrule("B3/S23")
for _ = 1, is_lean and 20000 or 2000 do
    if not is_lean then
        g.new("")
    elseif not g.empty() then
        g.select(g.getrect())
        g.clear(0)
    end
    g.putcells(soup())
    g.run(32)
    for _ = 1, 4 do
        g.run(1)
        if not g.empty() then note(g.hash(g.getrect())) end
    end
    local cells = g.getcells(g.getrect())
    note(is_lean and #cells or #g.evolve(cells, 4))
end

local file = assert(io.open(os.getenv("RESULT"), "w"))
file:write(checksum, " ", g.millisecs() - began)
file:close()
os.exit(0)
