"""A designer's sheet with headers, types and keywords that are none of ours."""

SMUGGLERS = """\
Card Name,Card Type,Fleet,Fuel,Guns,Hull,Rules Text,Flavor
Rust Skiff,Ship,Neutral,1,1,2,,Mostly tape.
Ore Hauler,Ship,Neutral,2,1,4,Taunt,
Customs Cutter,Ship,Neutral,3,3,3,,
Long Freighter,Ship,Neutral,5,4,6,,
Salvage Tug,Ship,Neutral,3,2,3,"When this dies, draw a card.",<b>Finders</b> keepers.
Needle Runner,Ship,Corsair,1,2,1,Haste,
Red Widow,Ship,Corsair,4,4,3,Overdrive 2,
Broadside,Maneuver,Corsair,2,,,Deal 3 damage to a ship or player.,
Escort Frigate,Ship,Navy,3,2,4,"Taunt, Armor 1",
Hospital Ship,Ship,Navy,4,3,4,Lifesteal,
"""
