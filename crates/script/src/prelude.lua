-- Gives a script its `golly()`, runs it, and returns the message of any error that ended it.
local interface, script, source, folders, abort = ...
local error, tostring, unpack, getinfo, stdout = error, tostring, table.unpack, debug.getinfo, io.stdout
local script_name = script:match("[^/\\]*$")

-- Lua cuts a long path short at the front. Only the file's name is of use.
local function without_folder(message)
    return (message:gsub("^[^\n]-([^/\\\n]+%.[Ll][Uu][Aa]:%d+:)", "%1", 1))
end

-- The script's own line goes first, if the error arose in a module.
local function located(message)
    message = tostring(message)
    if not message:find("^[^/\\:]*:%d+:") then message = without_folder(message) end
    if message:sub(1, #script_name + 1) == script_name .. ":" then return message end
    for level = 2, 200 do
        local frame = getinfo(level)
        if not frame then break end
        if frame.source == "@" .. script then
            return script_name .. ":" .. frame.currentline .. ": " .. message
        end
    end
    return message
end

local function raise(message)
    if message == abort then error(abort, 0) end
    local caller = getinfo(3)
    local is_lua = caller and caller.currentline > 0
    error(located((is_lua and caller.short_src .. ":" .. caller.currentline .. ": " or "") .. message), 0)
end

local g = {}
for name, call in pairs(interface) do
    g[name] = function(...)
        local count, result = call(...)
        if count == 1 then return result end
        if count == 0 then return end
        if count then return unpack(result) end
        raise(result)
    end
end

function golly() return g end

-- The real one would end the process before the result is saved.
function os.exit(status)
    if status == nil or status == true or status == 0 then g.exit() end
    error("the script ended itself with the status " .. tostring(status), 2)
end

local paths = {}
for _, folder in ipairs(folders) do
    paths[#paths + 1] = folder .. "/?.lua;" .. folder .. "/?/init.lua"
end
package.path = table.concat(paths, ";") .. ";" .. package.path

local function explained(message)
    message = located(message)
    local module = message:match("module '([go]plus)[^']*' not found")
    if not module then return message end
    return message:match("^[^\n]*"):gsub(":$", "") .. ". " .. module
        .. " is part of Golly: install that, or name its folder with --library"
end

stdout:setvbuf("line")
-- A first line such as `#!/usr/bin/env` is a comment in a file.
local main, message = load(source:gsub("^#", "--"), "@" .. script, "t")
if main then
    local has_succeeded
    has_succeeded, message = xpcall(main, explained)
    if has_succeeded then message = nil end
else
    message = without_folder(message)
end
pcall(stdout.flush, stdout)
return message
