package classes

// PlayerAction is what the player can do to activate an entity directly.
type PlayerAction uint8

// With NoAction the player cannot activate the entity, and with UnknownAction it is not known how.
const (
	NoAction PlayerAction = iota
	UnknownAction
	Shoots
	Touches
	Presses
	Enters
	PicksUp
	Kills
	Opens
	Unlocks
	Approaches
	StartsLevel
	Waits
)

var actionPhrases = [...]string{
	UnknownAction: "may set it off",
	Shoots:        "shoots it",
	Touches:       "touches it",
	Presses:       "presses it",
	Enters:        "enters it",
	PicksUp:       "picks it up",
	Kills:         "kills it",
	Opens:         "opens it",
	Unlocks:       "unlocks it",
	Approaches:    "walks up to it",
	StartsLevel:   "starts the level",
	Waits:         "waits",
}

// String completes a sentence that begins with "the player".
func (a PlayerAction) String() string { return actionPhrases[a] }
