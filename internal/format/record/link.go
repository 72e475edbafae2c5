package record

// Link is the record of one entity's hold on another.
type Link struct {
	File      string   `json:"file"`
	From      int      `json:"from"`
	To        *int     `json:"to"` // nil if the link dangles
	Key       string   `json:"key"`
	Name      string   `json:"name"`
	Kind      string   `json:"kind"`
	Line      int      `json:"line,omitzero"` // of the sender
	Classname string   `json:"classname"`     // of the sender
	Modes     []string `json:"modes"`
	Implicit  bool     `json:"implicit,omitzero"` // no key states it
	Dead      bool     `json:"dead,omitzero"`     // the game never acts on it
	Late      bool     `json:"late,omitzero"`     // only the running level can tell where it leads

	*LinkConnection
	// A function has the id of the world. Source is the file and line of the script.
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
