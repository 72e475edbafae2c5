package record

// Report is the record of what a level holds on one skill.
type Report struct {
	File string `json:"file"`
	Stock
	// RoundDamage is the damage that is reckoned for a shell, a nail, a rocket and a cell.
	RoundDamage [4]float64 `json:"round_damage"`
}

// Total is the record of the sum of several levels' reports for one skill.
type Total struct {
	Maps int `json:"maps"`
	Stock
}

// Stock holds the fields that a [Report] and a [Total] share.
type Stock struct {
	Skill         int     `json:"skill"`
	Deathmatch    bool    `json:"deathmatch,omitzero"`
	Monsters      int     `json:"monsters"`
	MonsterHealth float64 `json:"monster_health"`
	Secrets       int     `json:"secrets"`
	Health        float64 `json:"health"`
	Armor         float64 `json:"armor"`
	Shells        float64 `json:"shells"`
	Nails         float64 `json:"nails"`
	Rockets       float64 `json:"rockets"`
	Cells         float64 `json:"cells"`
	// Weapons has each classname once, and Keys has a classname for each key. Exits has each map's name once.
	Weapons []string `json:"weapons"`
	Keys    []string `json:"keys"`
	Exits   []string `json:"exits"`
	// AmmoDamage is the damage that all the ammunition can do.
	AmmoDamage float64 `json:"ammo_damage"`
	// DamageRatio is AmmoDamage over MonsterHealth, and nil if the monsters have no health.
	DamageRatio *float64 `json:"damage_ratio"`
}

// Report writes a report record.
func (w *Encoder) Report(report Report) error { return w.marshal("report", &report) }

// Total writes a total record.
func (w *Encoder) Total(total Total) error { return w.marshal("total", &total) }
