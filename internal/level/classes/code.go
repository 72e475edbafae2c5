package classes

// Code is a mod's compiled code, as far as it defines classes and keys. Goroutines can share it.
type Code interface {
	// File names the code in messages.
	File() string
	// HasClass reports whether the game would spawn an entity of a class.
	HasClass(class string) bool
	// ClassNames lists the functions that are likely to be meant as classes.
	ClassNames() []string
	// KeyType returns the type of the field that a key sets, and whether there is such a field.
	KeyType(key string) (t KeyType, isField bool)
	KeyNames() []string
	// KeyUse returns what the game does with a key of a class.
	KeyUse(class, key string) KeyUse
	// AnswersUse reports whether an entity of a class may do anything when it is fired.
	AnswersUse(class string) bool
	// Fires reports whether a class's own code may fire or remove what one of its keys names.
	Fires(class string) bool
	// IsFixedName reports whether the code itself looks for a name, fires it or gives it to an entity.
	IsFixedName(name string) bool
	// HasText reports whether a text is among the code's constants.
	HasText(text string) bool
}

// KeyUse is what a mod's code does with the value of a key.
type KeyUse struct {
	// Kind is Fire, Kill, Control, NameOnly or NotLink.
	Kind LinkKind
	// MayBeLink tells that the value is a link only at some times, or has no use that is known. Kind is then NotLink.
	MayBeLink bool
	// MayBeName tells that some code gives the value to an entity as its name, although not that of this class.
	MayBeName bool
	// Steers tells that the link need not fire or kill in order to have an effect.
	Steers bool
	// IsShared tells that other classes put the key to another use.
	IsShared bool
	// IsTrack tells that the value picks the music.
	IsTrack bool
}

// Quirk is a habit of id's game code that a mod may have kept or mended.
type Quirk uint8

// The quirks on which the wiring and the linter's rules rest.
const (
	// KilltargetBlocksTarget is that a sender with a killtarget never fires its target.
	KilltargetBlocksTarget Quirk = iota
	// MonsterNeedsTarget is that a monster with no target does not kill its killtarget either.
	MonsterNeedsTarget
	// DoorLosesName is that the first door of a group takes the name of the last.
	DoorLosesName
	// TrainNeedsNextTarget is that a train fails at a corner that has no target, and TrainNeedsLastTarget that it does
	// so even if the corner's wait of -1 would have stopped it.
	TrainNeedsNextTarget
	TrainNeedsLastTarget
	// TrainNeedsNextCorner is that a train fails when it leaves a corner whose target names nothing.
	TrainNeedsNextCorner
	QuirkCount
)

// WithCode returns a copy of the catalog in which a mod's code says what the classes and keys are.
func (c *Catalog) WithCode(code Code) *Catalog {
	withCode := *c
	withCode.Code = code
	withCode.isMod = true
	return &withCode
}

// ForUnknownMod returns a copy of the catalog for a map whose mod has code that is not at hand.
func (c *Catalog) ForUnknownMod() *Catalog {
	forMod := *c
	forMod.IsCodeAbsent = true
	forMod.isMod = true
	return &forMod
}

// WithQuirks returns a copy of the catalog in which a function tells the quirks of the mod's code. Without one, the
// code is taken to have none.
func (c *Catalog) WithQuirks(hasQuirk func(Quirk) bool) *Catalog {
	withQuirks := *c
	withQuirks.hasQuirk = hasQuirk
	return &withQuirks
}

// HasQuirk reports whether an entity is known to have a quirk.
func (c *Catalog) HasQuirk(b Behaviour, quirk Quirk) bool {
	return b.Original || b.Role != Unknown && c.hasQuirk != nil && c.hasQuirk(quirk)
}
