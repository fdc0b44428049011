-- Finds the period and the speed of the current pattern, and leaves it as it was.
local g = golly()
if g.empty() then g.exit("There is no pattern.") end

local limit = tonumber(g.getstring("Look for a period of up to:", "1000", "Period"))
if not limit then g.exit("That is not a number.") end

local function shape(cells) return table.concat(g.transform(cells, -cells[1], -cells[2]), " ") end

local start = g.getcells(g.getrect())
local cells, wanted = start, shape(start)
for period = 1, limit do
    cells = g.evolve(cells, 1)
    if #cells == 0 then g.exit("It dies after " .. period .. " generations.") end
    if #cells == #start and shape(cells) == wanted then
        g.exit(("Period %d, moving by (%d, %d)."):format(period, cells[1] - start[1], cells[2] - start[2]))
    end
end
g.show("It has no period of up to " .. limit .. ".")
