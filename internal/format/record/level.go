package record

// Level is the record of one level of an episode, and of where it leads.
type Level struct {
	File  string `json:"file"`
	Name  string `json:"name"`
	Title string `json:"title,omitzero"` // the world's message
	// Entry tells that no other level leads to it.
	Entry bool        `json:"entry"`
	Exits []LevelExit `json:"exits"`
}

// LevelExit stands for all the exits of a level that lead to one map.
type LevelExit struct {
	Map string `json:"map"`
	// To is the file of that map, or nil if it is not among the inputs.
	To    *string  `json:"to"`
	IDs   []int    `json:"ids"`
	Modes []string `json:"modes"`
}

// Level writes a level record.
func (w *Encoder) Level(level Level) error { return w.marshal("level", &level) }
