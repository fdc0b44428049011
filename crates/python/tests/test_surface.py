"""The public surface. A release may add to these lines, but never take from them."""

import dataclasses
import inspect

import lifeworks

SURFACE = """
Board(width,height,*,wrap,rule) from_rows from_text classroom exam width height wrap rule population get(x,y)
    set(x,y,alive) live_neighbors(x,y) fate(x,y) fates() next_generation() to_rows()
BoardCheck correct report generation line cells likely_bugs bugs untested
Bounds left top width height right bottom
Circuit(expression) inputs outputs generation pattern(**inputs) run(**inputs) table()
    registers period after(end,/,**inputs) trace(end,/,**inputs)
ClusterError
Conduit summary inputs outputs period recovers repeat_time repeat_time_if_eaten also_works_at cells_left_out
Criterion verdict reason
Entry name other_names rule kind period speed lifespan growth finder year description rle pattern
Error
Exploration summary verdict criteria gliders objects
Find pattern description name apgcode leaves
Finder ship(speed,*,width,box,symmetry,exclude,rule) oscillator(period,box,*,symmetry,rule) still_life(cells,*,rule)
    densest(box,*,symmetry,rule) parent(target,*,word,shrink,generations,margin,free_outside,fewest_cells)
    completion(pattern,*,unknown,period,moves,margin,fewest_cells) collision(gliders,*,within,makes,debris,ship,rule)
    catalyst(reaction,*,catalysts,using,generations,recovery,briefly) dimacs()
    find(*,all,at_most,timeout,checkpoint,checkpoint_every,part,scheduler,parts,order,threads,memory,progress)
Findings summary result finds ruled_out stopped_by partial method
Identity summary kind certainty generations_watched name apgcode period dx dy speed lifespan final_population
    growth objects emits statistics scene cut_short other_names finder year age live_cells already_settled holds_from
    apparent_period front rake core_population core_box
InputError
LimitError
Names(*paths)
Note
Pattern(source,*,rule,rules,pick,live) from_array(array,*,rule,at) from_coordinates(cells,*,rule)
    to_array(region) to_coordinates(*,states) to_text(format) save(path,*,format) rule generation population
    bounds name author comments apgcode with_rule(rule) with_generation(generation)
    advance(generations,*,checkpoint,checkpoint_every,engine,threads,memory) rotate(quarter_turns)
    flip_left_right() flip_top_bottom() crop(region) find(target,*,margin,any_orientation)
    replace(target,replacement,*,margin,any_orientation) objects()
    ships() rewind(generations) conduit(*,input,max_generations)
    identify(*,max_generations,timeout,threads,memory,names,period)
    render(path,*,format,generations,skip,step,fps,strip,region,follow,cell_size,size,grid,theme,color,threads,memory,duration,zoom_to,fit)
Picture format data save(path)
Rule(rule,*,rules) name family description states grid explore(*,timeout,soups,threads)
ScriptResult pattern messages clipboard
Ship name apgcode speed direction period dx dy lane phase timing bounds pattern
ShipList summary ships from_infinity max_rewind first_collision rest_is_periodic
Sighting kind name apgcode population bounds
Signal name direction generation bounds lane timing delay turn mirrored lag keeps_color
Statistics population bounding_box heat rotor stator volatility strict_volatility mod symmetry
    totalistic_rules isotropic_rules
Tally(text) rule symmetry seed soups ranges objects outcomes longest_lived samples(apgcode) soup(number)
    name(apgcode,*,names) pattern(apgcode) to_text()
Universe(pattern,*,engine,threads,memory) advance(generations) pattern generation population bounds
catalog(words)
census(soups,*,seed,rule,symmetry,density,patterns,start,db,threads,scheduler,progress,names)
check_board(output,*,start,size,wrap,rule,live,first_board)
edit(*patterns,port,open,autosave,names)
run_script(script,pattern,*,select,answers,events,clipboard,libraries)
step(array,rule,generations,*,wrap,populations,threads)
"""


def spelled(name, routine):
    """Its name, and those of its arguments."""
    signature = inspect.signature(routine)
    bare = [
        each.replace(annotation=each.empty, default=each.empty)
        for each in signature.parameters.values()
        if each.name != "self"
    ]
    return name + str(inspect.Signature(bare)).replace(" ", "")


def members(name, thing):
    if inspect.isfunction(thing):
        return [spelled(name, thing)]
    if dataclasses.is_dataclass(thing):
        words = [name, *(field.name for field in dataclasses.fields(thing))]
    else:
        words = [spelled(name, thing.__init__) if "__init__" in vars(thing) else name]
    for member in (member for member in vars(thing) if not member.startswith("_")):
        value = getattr(thing, member)
        words.append(spelled(member, value) if inspect.isfunction(value) else member)
    return words


def test_the_surface_is_as_promised():
    names = [name for name in dir(lifeworks) if not name.startswith("_")]
    assert names == sorted(lifeworks.__all__)
    found = {name: set(members(name, getattr(lifeworks, name))) for name in names}
    promised = [entry.split() for entry in SURFACE.replace("\n    ", " ").strip().splitlines()]
    assert found == {words[0].partition("(")[0]: set(words) for words in promised}
