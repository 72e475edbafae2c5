package profile

// generic is the neutral profile, for a game of one's own such as a Godot, Bevy or Unity project.
var generic = &Profile{
	Name:     "generic",
	Title:    "Generic",
	Dialects: []string{"valve220", "quake", "quake2", "quake2-valve", "hexen2", "quake3", "quake3-valve", "daikatana"},
	Rules:    Rules{IsOnlyDefined: true},
	Names:    Names{NameKey: "targetname", IdleNamed: list("*"), DefinedLink: Fire},
	Directions: Directions{
		AngleKey:     "angle",
		UsesDefaults: true,
		Facings: []FacingRow{
			{NoFacing, anyOf(worldClasses + " misc_external_map")},
			{TurnsBrushes, brushes("*rotating*")},
			slidingClasses,
			{MovesAlong, brushes("*").having("angle angles")},
			spotCones,
		},
		Lengths: familyLengths,
	},
	Compiler: Compiler{Contents: ToolNames, NoFillKeys: ericwNoFillKeys},
	Play:     Play{EyeHeight: 22},
	Lights:   Lights{DefaultCone: 40},
	Files:    FileOrder{LooseFilesWin: true},
	Keys:     keyTable(ericwKeys, familyKeys),
}
