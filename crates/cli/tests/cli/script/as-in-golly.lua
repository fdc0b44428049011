-- Corners of the interface that its manual leaves open, each with what Golly 3.3 gave for it.
_G.g, glider = g, {1,0, 2,1, 0,2, 1,2, 2,2}
function all() return g.getcells(g.getrect()) end
function state() return g.getgen(), all(), g.getrule() end
function new(rule)
    g.setrule("B3/S23") g.setalgo("QuickLife") g.new("t")
    if rule then g.setrule(rule) end
end

local function spelled(value)
    if type(value) ~= "table" then return (tostring(value):gsub("\n", "\\n")) end
    local parts = {}
    for at, entry in ipairs(value) do parts[at] = spelled(entry) end
    return "{" .. table.concat(parts, ",") .. "}"
end

local function check(source, expected)
    local results, parts = table.pack(pcall(assert(load(source)))), {}
    for at = 2, results.n do parts[at - 1] = spelled(results[at]) end
    local found = results[1] and table.concat(parts, " ") or "fails"
    if found ~= expected then print(source .. "\n  gave " .. table.concat(parts, " ")) end
end

check([[new() return g.getcolors(), g.getcolor("border"), g.getcolor("paste"), g.getcolor("select")]],
    [[{0,48,48,48,1,255,255,255} 128 255 75 175 0]])
check([[new() g.putcells(glider) return g.hash(g.getrect()), g.hash({-1,-1,5,5}), g.hash({10,10,2,2})]],
    [[-1009722861 -1226258233 31415962]])
check([[new() g.setcell(0,0,1) return g.hash({0,0,1,1}), g.hash({-1,0,2,1}), g.hash({0,-1,1,2}), g.hash({-3,-2,9,9})]],
    [[529404522 529404523 530404525 527404519]])
check([[new("WireWorld") g.setcell(0,0,1) local a=g.hash({0,0,1,1}) g.setcell(0,0,3) return a, g.hash({0,0,1,1}), g.hash({-3,-2,9,9}), g.getalgo(), g.getbase()]],
    [[-148625985 -148625987 1297133942 RuleLoader 8]])
check([[new() return g.hash({})]],
    [[fails]])
check([[new() return g.parse("bo$2bo$3o!"), g.parse("*.*\n.*"), g.parse("2.A$pAB!"), g.parse("A!"), g.parse("2A!")]],
    [[{1,0,2,1,0,2,1,2,2,2} {0,0,2,0,1,1} {2,0,1,0,1,25,1,1,2} {0,0,1} {0,0,1,1,0,1,0}]])
check([[new() return g.parse("3o!3o"), g.parse("o$\n2 o b3xo"), g.parse(""), g.parse("2.o"), g.parse("o2$o",1,2,0,-1,1,0), g.parse("1\n2bo")]],
    [[{0,0,1,0,2,0} {0,0,1,0,1,1,2,1,1,3,1,1,4,1,1,5,1,1,0} {} {2,0,1} {1,2,-1,2} {2,0}]])
check([[new() return g.parse("\n.*\n\n*\n"), g.parse(" .* *\n  *"), g.parse("O.O"), g.parse("oA"), g.parse("po"),g.parse("Apo"), g.parse("0o"), g.parse("yO"), g.parse("o.*$o")]],
    [[{1,0,0,1} {1,0,2,0,0,1} {0,0,15,2,0,15,0} {0,0,1,1,0,1,0} {0,0,1,1,0,1,0} {0,0,1,1,0,1,2,0,1} {0,0} {0,0,255} {1,0}]])
check([[new() return g.parse("o!A"), g.parse("2o$2z$o"), g.parse("*\r\n*")]],
    [[{0,0,1} {0,0,1,0,0,2} {0,0,0,1}]])
check([[new() return g.transform({1,2,3},1,1), g.transform({1,2,0},1,1), g.transform({0},1,1), g.transform({1,2,1,3,4,1,0},0,0,2,0,0,3)]],
    [[{2,3,3} {2,3,0} {} {2,6,1,6,12,1,0}]])
check([[new() return g.transform({1.0,"2"},1.0,"1")]],
    [[{2,3}]])
check([[new() return g.transform({1,2},1.5,1)]],
    [[fails]])
check([[new() return g.join({1,2},{0}), g.join({},{0}), g.join({1,2,3},{4,5}), g.join({1,2},{1,2})]],
    [[{1,2,1} {} {1,2,3,4,5,1,0} {1,2,1,2}]])
check([[new() return g.evolve(glider,1), g.evolve({0,0,1,1,0,1,2,0,1},1), g.evolve({},3), g.evolve(glider,0)]],
    [[{0,1,2,1,1,2,2,2,1,3} {1,-1,1,0,1,1} {} {1,0,2,1,0,2,1,2,2,2}]])
check([[new() return g.evolve(glider,-1)]],
    [[fails]])
check([[new("B3/S23:T6,6") return g.evolve(glider,8)]],
    [[{-2,-3,-3,-2,-2,-2,2,-2,-3,2}]])
check([[new("B3/S23:T6,6") return g.evolve({10,10,11,10,12,10},1)]],
    [[fails]])
check([[new("B03/S23") g.putcells(glider) g.run(1) return all(), g.evolve(glider,1)]],
    [[{0,-1,1,-1,2,-1,0,0,1,0,2,0,3,0,-1,1,1,1,3,1,-1,2,0,2,3,2,-1,3,0,3,2,3,3,3} {0,-1,1,-1,2,-1,0,0,1,0,2,0,3,0,-1,1,1,1,3,1,-1,2,0,2,3,2,-1,3,0,3,2,3,3,3}]])
check([[new() g.putcells({0,0,2}) return all()]],
    [[fails]])
check([[new() g.putcells(glider) g.putcells({0,0,1,0,4,0},0,0,1,0,0,1,"and") return all()]],
    [[{1,0,2,1,0,2,1,2,2,2}]])
check([[new() g.putcells(glider) g.putcells({0,0,1,0,4,0},0,0,1,0,0,1,"copy") return all()]],
    [[{0,0,1,0,4,0,2,1,0,2,1,2,2,2}]])
check([[new() g.putcells(glider) g.putcells({0,0,1,1},0,0,1,0,0,1,"copy") return all()]],
    [[{0,0,1,0,1,1,2,1,0,2,1,2,2,2}]])
check([[new() g.putcells(glider) g.putcells({0,0,1,0,4,0},0,0,1,0,0,1,"not") return all()]],
    [[{2,1,0,2,1,2,2,2}]])
check([[new() g.putcells(glider) g.putcells({0,0,1,0,4,0,4,0},0,0,1,0,0,1,"XOR") return all()]],
    [[{0,0,2,1,0,2,1,2,2,2}]])
check([[new() for _,m in ipairs{"or","xor","and","not","copy"} do new("//8") g.putcells({0,0,3,1,0,3,2,0,3,3,0,3,5,0,1}) g.putcells({0,0,3,1,0,5,2,0,0,4,0,2,5,0,2},0,0,1,0,0,1,m) _G[m]=all() end return _G["or"],xor,_G["and"],_G["not"],copy]],
    [[{0,0,3,1,0,5,2,0,3,3,0,3,4,0,2,5,0,2,0} {1,0,6,2,0,3,3,0,3,4,0,2,5,0,3} {0,0,3,3,0,3,0} {0,0,4,1,0,2,2,0,7,3,0,3,4,0,5,5,0,5,0} {0,0,3,1,0,5,3,0,3,4,0,2,5,0,2}]])
check([[new("//3") g.putcells({0,0,1}) g.putcells({0,0,2},0,0,1,0,0,1,"xor") return all()]],
    [[{0,0,1}]])
check([[new() for _,m in ipairs{"or","xor","and","copy"} do new("//8") g.putcells({0,0,3,1,0,3,2,0,3,3,0,3,5,0,1,7,0,1,0}) g.setclipstr("x = 7, y = 1, rule = //8\nCE2.BB!") g.paste(0,0,m) _G[m]=all() end return _G["or"],xor,_G["and"],copy]],
    [[{0,0,3,1,0,5,2,0,3,3,0,3,4,0,2,5,0,2,7,0,1} {1,0,6,2,0,3,3,0,3,4,0,2,5,0,3,7,0,1,0} {0,0,3,7,0,1,0} {0,0,3,1,0,5,4,0,2,5,0,2,7,0,1}]])
check([[new("//3") g.putcells({0,0,1}) g.setclipstr("x = 1, y = 1, rule = //3\nB!") g.paste(0,0,"xor") return all()]],
    [[{0,0,1}]])
check([[new("B3/S23:T6,6") g.putcells({0,0,10,10,1,1}) return all()]],
    [[fails]])
check([[new("B3/S23:T6,6") g.setcell(10,10,1) return all()]],
    [[fails]])
check([[new("B3/S23:T6,6") return g.getcell(10,10)]],
    [[fails]])
check([[new("B3/S23:T6,6") g.putcells(glider) return g.getcells({-10,-10,30,30})]],
    [[fails]])
check([[new("B3/S23:T6,6") g.select({-10,-10,30,30}) return g.getselrect()]],
    [[fails]])
check([[new("B3/S23:T6,6") g.setclipstr("5o!") g.paste(0,0,"or") return all()]],
    [[{0,0,1,0,2,0}]])
check([[new("B3/S23:T6,6") g.putcells({0,0,1,0,2,0}) g.select({0,0,3,1}) g.setrule("B3/S23:T2,2") return all(), g.getselrect()]],
    [[{0,0} {0,0,1,1}]])
check([[new("B3/S23:T6,6") g.putcells({-3,2,-2,2}) g.select({-3,2,6,1}) g.rotate(0) return all(), g.getselrect()]],
    [[{-3,2,-2,2} {-3,2,6,1}]])
check([[new() g.select({0,0,0,1})]],
    [[fails]])
check([[new() g.putcells(glider) g.select({-1,-1,6,5}) g.copy() return g.getclipstr(), g.getclip()]],
    [[x = 6, y = 5, rule = B3/S23\n$2bo$3bo$b3o!\n 6 5 {2,1,3,2,1,3,2,3,3,3}]])
check([[new() g.select({-1,-1,6,5}) g.setclipstr("x") g.copy() return g.getclipstr()]],
    [[x = 6, y = 5, rule = B3/S23\n!\n]])
check([[new("WireWorld") g.putcells({0,0,3,1,0,1,0}) g.select({0,0,3,2}) g.cut() return g.getclipstr(), all(), g.getclip()]],
    [[x = 3, y = 2, rule = WireWorld\nCA!\n {} 3 2 {0,0,3,1,0,1,0}]])
check([[new() g.setclipstr("x = 0, y = 0, rule = B36/S23\n$2b2o!") g.paste(5,5,"or") return all(), g.getrule(), g.getclip()]],
    [[{7,6,8,6} B3/S23 4 2 {2,1,3,1}]])
check([[new() g.setclipstr("#CXRLE Pos=-7,-7\nx = 5, y = 4\n$2b2o!") g.paste(5,5,"or") return all(), g.getselrect(), g.getclip()]],
    [[{7,6,8,6} {} 5 4 {2,1,3,1}]])
check([[new() g.setclipstr("$2b2o!") g.paste(5,5,"or") return all(), g.getclip()]],
    [[{5,5,6,5} 2 1 {0,0,1,0}]])
check([[new() g.setclipstr("...\n.*.\n") g.paste(5,5,"or") return all(), g.getclip()]],
    [[{6,6} 3 2 {1,1}]])
check([[new() g.setclipstr("x = 2, y = 1, rule = WireWorld\nCA!") g.paste(5,5,"or") return all(), g.getrule()]],
    [[{5,5,6,5} B3/S23]])
check([[new() g.setcell(0,0,1) g.setclipstr("x = 2, y = 1, rule = WireWorld\nCA!") g.paste(5,5,"or") return all(), g.getrule()]],
    [[{0,0,5,5,6,5} B3/S23]])
check([[new() g.setclipstr("x = 2, y = 1, rule = WireWorld\nCA!") return g.getclip()]],
    [[2 1 {0,0,3,1,0,1,0}]])
check([[new("WireWorld") g.setclipstr("x = 2, y = 1, rule = B3/S23\n2o!") return g.getclip()]],
    [[2 1 {0,0,1,0}]])
check([[new() g.copy()]],
    [[fails]])
check([[new() g.clear(0)]],
    [[fails]])
check([[new() g.shrink()]],
    [[fails]])
check([[new() g.putcells(glider) g.select({10,10,3,3}) g.shrink() local a=g.getselrect() g.shrink(true) return a, g.getselrect()]],
    [[{10,10,3,3} {}]])
check([[new() local t={} for _,r in ipairs{{0,0,3,2},{0,0,2,3},{-5,-5,4,1},{-5,-5,1,4},{0,0,4,2},{-3,2,2,5},{-1,-1,2,2}} do for d=0,1 do new() g.setcell(r[1],r[2],1) g.select(r) g.rotate(d) t[#t+1]={g.getselrect(),all()} end end return t]],
    [[{{{1,-1,2,3},{2,-1}},{{1,-1,2,3},{1,1}},{{-1,1,3,2},{1,1}},{{-1,1,3,2},{-1,2}},{{-4,-6,1,4},{-4,-6}},{{-4,-6,1,4},{-4,-3}},{{-6,-4,4,1},{-3,-4}},{{-6,-4,4,1},{-6,-4}},{{1,-1,2,4},{2,-1}},{{1,-1,2,4},{1,2}},{{-5,4,5,2},{-1,4}},{{-5,4,5,2},{-5,5}},{{-1,-1,2,2},{0,-1}},{{-1,-1,2,2},{-1,0}}}]])
check([[new() g.putcells({0,0,1,0,2,0,1,1,1,-1,5,5}) g.setcell(0,0,0) g.setcell(2,0,0) g.select({0,0,3,1}) g.rotate(0) return all()]],
    [[{1,0,5,5}]])
check([[new() g.putcells({0,0,1,0,2,0,1,1}) g.select({0,0,3,1}) g.advance(0,1) return state()]],
    [[0 {1,0,1,1} B3/S23]])
check([[new() g.putcells(glider) g.select({0,0,3,3}) g.advance(0,4) return state()]],
    [[0 {1,1,2,1,1,2,2,2} B3/S23]])
check([[new() g.putcells(glider) g.select({0,0,3,3}) g.advance(0,2) return state()]],
    [[0 {2,1,1,2,2,2} B3/S23]])
check([[new() g.putcells(glider) g.setcell(5,5,1) g.select({0,3,8,8}) g.advance(1,4) return state()]],
    [[0 {1,1,2,1,1,2,2,2,5,5} B3/S23]])
check([[new() g.run(5) return state()]],
    [[0 {} B3/S23]])
check([[new() g.setcell(0,0,1) g.run(5) return state()]],
    [[5 {} B3/S23]])
check([[new() g.setcell(0,0,1) g.run(1) g.run(1) g.step() return state()]],
    [[1 {} B3/S23]])
check([[new() g.putcells(glider) g.run(-1) g.run(0) return state()]],
    [[0 {1,0,2,1,0,2,1,2,2,2} B3/S23]])
check([[new() g.putcells(glider) g.run(4) g.setcell(9,9,1) g.setrule("B36/S23") g.select({0,0,1,1}) g.setstep(2) g.setname("q") g.reset() return g.getselrect(), g.getstep(), g.getname(), state()]],
    [[{} 0 t 0 {1,0,2,1,0,2,1,2,2,2} B3/S23]])
check([[new() g.putcells(glider) g.setgen("100") g.run(4) g.reset() return state()]],
    [[100 {1,0,2,1,0,2,1,2,2,2} B3/S23]])
check([[new() g.putcells(glider) g.run(4) g.setgen("100") g.run(4) g.reset() return state()]],
    [[0 {1,0,2,1,0,2,1,2,2,2} B3/S23]])
check([[new() g.putcells(glider) g.run(4) g.setgen("0") g.run(4) g.reset() return state()]],
    [[0 {2,1,3,2,1,3,2,3,3,3} B3/S23]])
check([[new() g.putcells(glider) g.run(4) g.setgen("2") g.run(4) g.reset() return state()]],
    [[0 {1,0,2,1,0,2,1,2,2,2} B3/S23]])
check([[new() g.putcells(glider) g.setgen("10") g.run(4) g.setgen("2") g.run(4) g.reset() return state()]],
    [[2 {2,1,3,2,1,3,2,3,3,3} B3/S23]])
check([[new() g.putcells(glider) g.run(4) g.reset() g.setcell(7,7,1) g.reset() g.run(1) g.reset() return state()]],
    [[0 {1,0,2,1,0,2,1,2,2,2,7,7} B3/S23]])
check([[new() g.setgen("-5") local a=g.getgen() g.setgen("+1,234,567") return a, g.getgen(","), g.getgen(" "), g.getpop(",")]],
    [[0 1,234,567 1 234 567 0]])
check([[new() g.setgen("1e3")]],
    [[fails]])
check([[new("B03/S23") g.setgen("1") return g.getgen()]],
    [[1]])
check([[new() g.putcells(glider) g.setbase(3) g.setstep(2) g.step() g.setstep(-3) local a=g.getstep() g.step() g.setbase(1) return a, g.getgen(), g.getbase()]],
    [[-3 10 2]])
check([[new() g.setbase(3) g.setstep(2) g.setmag(2) g.setpos("5","6") g.select({1,1,1,1}) g.setcursor("Move") g.new("") return g.getbase(), g.getstep(), g.getmag(), g.getselrect(), g.getname(), g.getcursor(), g.getpos()]],
    [[10 0 4 {} t Draw 0 0]])
check([[new() g.setbase(3) g.setstep(2) g.setrule("B36/S23") local a,b=g.getbase(), g.getstep() g.setrule("//3") return a,b, g.getbase(), g.getstep(), g.getalgo()]],
    [[3 2 8 0 Generations]])
check([[new("//5") g.putcells({0,0,1,1,0,2,2,0,4}) g.setrule("//3") local a=all() g.setrule("B3/S23") return a, all(), g.getalgo()]],
    [[{0,0,1,1,0,2,2,0,2} {0,0,1,0,2,0} QuickLife]])
check([[new("//5") g.putcells({0,0,1,1,0,2,2,0,4}) g.setalgo("HashLife") return state()]],
    [[0 {0,0,1,0,2,0} B3/S23]])
check([[new("B36/S23") g.setalgo("Generations") return g.getrule()]],
    [[12/34/3]])
check([[new("B36/S23") g.setalgo("RuleLoader") local a=g.getrule() g.setrule("B3/S23") return a, g.getrule(), g.getalgo()]],
    [[B3/S23 B3/S23 RuleLoader]])
check([[new() g.setalgo("HashLife") g.setrule("B36/S23") local a=g.getalgo() g.new("") g.setrule("B03/S23") return a, g.getalgo()]],
    [[HashLife QuickLife]])
check([[new() g.setrule("nonsense")]],
    [[fails]])
check([[new() g.setalgo("nonsense")]],
    [[fails]])
check([[new() g.setmag(9) local a=g.getmag() g.setmag(-50) g.setpos("-1,234.5","+7") return a, g.getmag(), g.getpos(",")]],
    [[5 -50 -12,345 7]])
check([[new() g.putcells(glider,100,100) g.fit() return g.getmag(), g.visrect({100,100,3,3}), g.getpos()]],
    [[5 true 101 101]])
check([[new() g.putcells({0,0,1000,11}) g.fit() return g.getmag(), g.getpos()]],
    [[-1 500 6]])
check([[new() g.putcells(glider) g.run(1) g.select({0,0,1,1}) g.setbase(3) g.setstep(1) local i=g.addlayer() local r={i,g.getname(),g.getgen(),g.getbase(),g.getstep(),g.getselrect(),all()} g.dellayer() return r]],
    [[{1,untitled,0,10,0,{},{}}]])
check([[new() g.putcells(glider) g.run(1) g.select({0,0,1,1}) g.setstep(1) local i=g.duplicate() local r={i,g.getname(),g.getgen(),g.getstep(),g.getselrect(),all()} g.reset() r[#r+1]=all() g.dellayer() return r]],
    [[{1,t,1,1,{0,0,1,1},{0,1,2,1,1,2,2,2,1,3},{1,0,2,1,0,2,1,2,2,2}}]])
check([[new() g.putcells(glider) g.clone() g.run(1) g.setname("z") g.setmag(0) g.setlayer(0) local r={g.getname(),g.getmag(),state()} g.dellayer() return r, g.numlayers(), state()]],
    [[{t,4,1,{0,1,2,1,1,2,2,2,1,3},B3/S23} 1 1 {0,1,2,1,1,2,2,2,1,3} B3/S23]])
check([[new() g.dellayer()]],
    [[fails]])
check([[new() g.select({0,0,10,10}) g.randfill(100) local a=g.getpop() g.randfill(1) return a, tonumber(g.getpop())<20]],
    [[100 true]])
check([[new() g.setcell(0,0,2)]],
    [[fails]])
check([[new() return g.getcells({}), g.empty(), g.visrect({0,0,1,1})]],
    [[{} true true]])
check([[new() g.putcells(glider) g.putcells({0,0,0,1,0,0,2,1,1},0,0,1,0,0,1,"not") return all()]],
    [[{0,0,1,0,0,2,1,2,2,2}]])
check([[new() g.putcells({0,0,1,0,2,0,1,1}) g.select({1,1,1,1}) g.advance(1,1) return state()]],
    [[0 {1,-1,1,0,1,1} B3/S23]])
check([[new("B3/S23:T6,6") g.putcells({-3,0,-2,0,2,0}) g.select({-3,-3,6,6}) g.advance(0,1) return state()]],
    [[0 {-3,-1,-3,0,-3,1} B3/S23:T6,6]])
check([[new("//3") g.setcell(0,0,2) g.setrule("LifeHistory") return all()]],
    [[{0,0,2}]])
check([[new("//3") g.setcell(0,0,2) g.setalgo("RuleLoader") return state()]],
    [[0 {0,0} B3/S23]])
check([[new() g.putcells(glider) g.select({0,0,4,4}) g.flip(0) return all()]],
    [[{2,0,1,1,1,2,2,2,3,2}]])

g.show("All were tried")
