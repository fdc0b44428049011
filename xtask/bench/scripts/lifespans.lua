-- Follows the population of small soups a generation at a time. It writes a checksum and its own milliseconds to $RESULT.
local g = golly()
local seed, checksum, began = 1, 0, g.millisecs()

g.new("")
g.setrule("B3/S23")
for _ = 1, 200 do
    if not g.empty() then
        g.select(g.getrect())
        g.clear(0)
    end
    for place = 0, 255 do
        seed = (seed * 1103515245 + 12345) % 2147483648
        if seed >= 1073741824 then g.setcell(place % 16, place // 16, 1) end
    end
    for _ = 1, 1000 do
        g.run(1)
        checksum = (checksum * 31 + tonumber(g.getpop())) % 1000000007
    end
end

local file = assert(io.open(os.getenv("RESULT"), "w"))
file:write(checksum, " ", g.millisecs() - began)
file:close()
os.exit(0)
