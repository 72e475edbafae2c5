package record

// Link is the record of a link from one entity to another, such as a target.
type Link struct {
	File      string   `json:"file"`
	From      int      `json:"from"`
	To        *int     `json:"to"` // nil if the link dangles
	Key       string   `json:"key"`
	Name      string   `json:"name"`
	Kind      string   `json:"kind"`
	Line      int      `json:"line,omitzero"` // the sender's line
	Classname string   `json:"classname"`     // the sender's classname
	Modes     []string `json:"modes"`
	Implicit  bool     `json:"implicit,omitzero"` // no key states the link
	Dead      bool     `json:"dead,omitzero"`     // the game never acts on the link
	Late      bool     `json:"late,omitzero"`     // the link's target is known only at run time

	*LinkConnection
	// An end of the link that is a script function has the world's id. Source is the file and line in the script.
	FromFunction string `json:"from_function,omitzero"`
	ToFunction   string `json:"to_function,omitzero"`
	Source       string `json:"source,omitzero"`
}

// LinkConnection holds the fields of a link that is one of Source's connections.
type LinkConnection struct {
	Output    string  `json:"output"`
	Input     string  `json:"input"`
	Parameter string  `json:"parameter"`
	Delay     float64 `json:"delay"`
	Times     int     `json:"times"`
}

// Link writes a link record.
func (w *Encoder) Link(link Link) error { return w.marshal("link", &link) }
