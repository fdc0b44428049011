-- Puts a glider wherever you click. R turns the next one, and Enter ends.
local g = golly()
local glider, count = g.parse("bo$2bo$3o!", -1, -1), 0

while true do
    -- Clicks come to the script from its first getevent on, so it invites them after that.
    local event = g.getevent()
    g.show("Gliders: " .. count .. ". Click for another. R turns it, and Enter ends.")
    local x, y = event:match("^click (%S+) (%S+) left")
    if x then
        g.putcells(glider, x, y)
        count = count + 1
        g.update()
    elseif event == "key r none" then
        glider = g.transform(glider, 0, 0, 0, -1, 1, 0)
    elseif event == "key return none" then
        g.exit("Gliders: " .. count .. ".")
    elseif event == "" then
        g.sleep(5)
    else
        g.doevent(event)
    end
end
