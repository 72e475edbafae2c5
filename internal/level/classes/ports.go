package classes

import (
	"slices"
	"strings"

	"mappipe/internal/level"
)

// Ports is the inputs and outputs of a class. Their names are case-insensitive.
type Ports struct{ Inputs, Outputs []string }

// HasInput reports whether the class, or every class, has an input.
func (p *Ports) HasInput(name string) bool {
	return hasFolded(p.Inputs, name) || hasFolded(commonPorts.Inputs, name)
}

// HasOutput reports whether the class, or every class, has an output. The ports may be nil.
func (p *Ports) HasOutput(name string) bool {
	return p != nil && hasFolded(p.Outputs, name) || hasFolded(commonPorts.Outputs, name)
}

// AllInputs lists the class's own inputs, and then the inputs that every class has.
func (p *Ports) AllInputs() []string { return slices.Concat(p.Inputs, commonPorts.Inputs) }

// AllOutputs lists the class's own outputs, and then the outputs that every class has.
func (p *Ports) AllOutputs() []string { return slices.Concat(p.Outputs, commonPorts.Outputs) }

func hasFolded(names []string, name string) bool {
	return slices.ContainsFunc(names, func(each string) bool { return strings.EqualFold(each, name) })
}

func ports(inputs, outputs string) *Ports {
	return &Ports{strings.Fields(inputs), strings.Fields(outputs)}
}

// commonPorts holds the inputs and outputs that every class has. Like the tables below it lists what Valve's
// games have, which is more than is simulated, so that a connection which works there is not reported.
var commonPorts = ports(`Kill KillHierarchy Use AddOutput FireUser1 FireUser2 FireUser3 FireUser4
	SetParent SetParentAttachment SetParentAttachmentMaintainOffset ClearParent SetLocalOrigin SetLocalAngles
	Alpha Color AlternativeSorting SetTeam SetDamageFilter EnableDamageForces DisableDamageForces
	DispatchEffect DispatchResponse AddContext RemoveContext ClearContext EnableShadow DisableShadow EnableDraw DisableDraw
	EnableReceivingFlashlight DisableReceivingFlashlight EnableDrawInFastReflection DisableDrawInFastReflection
	RunScriptFile RunScriptCode CallScriptFunction TerminateScriptScope RemovePaint`,
	"OnUser1 OnUser2 OnUser3 OnUser4 OnKilled")

const (
	enableInputs = "Enable Disable Toggle "
	lightInputs  = "TurnOn TurnOff Toggle "
	touchInputs  = enableInputs + "TouchTest StartTouch EndTouch DisableAndEndTouch"
	touchOutputs = "OnTrigger OnStartTouch OnEndTouch OnStartTouchAll OnEndTouchAll OnTouching OnNotTouching"
	doorOutputs  = "OnOpen OnClose OnFullyOpen OnFullyClosed "
)

// sourceClass is a Source class whose inputs and outputs are all known.
type sourceClass struct {
	*Ports
	// playerAction is what the player does to activate an entity of the class.
	playerAction string
}

//nolint:lll // a table
var sourceClasses = map[string]sourceClass{
	"logic_relay": {Ports: ports(enableInputs+"Trigger CancelPending EnableRefire", "OnTrigger OnSpawn")},
	"logic_auto":  {Ports: ports("", "OnNewGame OnLoadGame OnMapTransition OnBackgroundMap OnMapSpawn OnMultiNewMap OnMultiNewRound"), playerAction: "starts the level"},
	"logic_case": {Ports: ports("InValue PickRandom PickRandomShuffle", `OnDefault OnCase01 OnCase02 OnCase03 OnCase04 OnCase05 OnCase06
		OnCase07 OnCase08 OnCase09 OnCase10 OnCase11 OnCase12 OnCase13 OnCase14 OnCase15 OnCase16`)},
	"logic_compare": {Ports: ports("SetValue SetCompareValue Compare SetValueCompare", "OnEqualTo OnNotEqualTo OnGreaterThan OnLessThan")},
	"logic_branch":  {Ports: ports("SetValue Toggle Test SetValueTest ToggleTest", "OnTrue OnFalse")},
	"logic_timer": {Ports: ports(enableInputs+"ResetTimer FireTimer RefireTime AddToTimer SubtractFromTimer UseRandomTime LowerRandomBound UpperRandomBound",
		"OnTimer OnTimerLow OnTimerHigh")},
	"math_counter": {Ports: ports("Enable Disable Add Subtract Multiply Divide SetValue SetValueNoFire SetHitMax SetHitMin GetValue SetMaxValueNoFire SetMinValueNoFire",
		"OutValue OnHitMax OnHitMin OnGetValue OnChangedFromMax OnChangedFromMin")},
	"func_button": {Ports: ports("Lock Unlock Press PressIn PressOut Enable Disable", "OnPressed OnIn OnOut OnUseLocked OnDamaged"), playerAction: pressed},
	"func_door": {Ports: ports("Open Close Toggle Lock Unlock SetSpeed SetToggleState",
		doorOutputs+"OnLockedUse OnBlockedOpening OnBlockedClosing OnUnblockedOpening OnUnblockedClosing")},
	"trigger_multiple": {Ports: ports(touchInputs, touchOutputs), playerAction: touched},
	"trigger_once":     {Ports: ports(touchInputs, touchOutputs), playerAction: touched},
	"ambient_generic":  {Ports: ports("PlaySound StopSound ToggleSound Volume Pitch FadeIn FadeOut SetSound", "OnSoundFinished")},
	"game_text":        {Ports: ports("Display SetText SetPosX SetPosY SetTextColor SetTextColor2", "")},
	"light":            {Ports: ports(lightInputs+"SetPattern FadeToPattern", "")},
	"light_spot":       {Ports: ports(lightInputs+"SetPattern FadeToPattern", "")},
}

// quakePorts holds the inputs and outputs that Quake's own classes get, in a level that mixes targets with
// Source's connections.
var quakePorts = map[string]*Ports{
	"func_door":        ports("Open Close Toggle", doorOutputs),
	"func_button":      ports("Press", "OnPressed OnIn OnOut"),
	"trigger_multiple": ports(enableInputs, "OnTrigger"),
	"trigger_once":     ports(enableInputs, "OnTrigger"),
	"trigger_relay":    ports("Trigger", "OnTrigger"),
	"trigger_counter":  ports("", "OnTrigger"),
	"light":            ports(lightInputs, ""),
	"light_fluoro":     ports(lightInputs, ""),
}

// PortsOf returns the inputs and outputs of a class in a game, or nil if they are not all known.
func PortsOf(game level.Game, class string) *Ports {
	if own := quakePorts[class]; own != nil && game != level.Source {
		return own
	}
	return sourceClasses[class].Ports
}

// IsSourceOnly reports whether a class is a Source class whose name means nothing in Quake.
func IsSourceOnly(class string) bool {
	return sourceClasses[class].Ports != nil && quakePorts[class] == nil && !IsLight(class)
}

// AddsConnection reports whether the key and value that AddOutput gives a class make a connection.
func AddsConnection(game level.Game, class, key, value string) bool {
	return PortsOf(game, class).HasOutput(key) || level.LooksLikeOutput(key) && strings.ContainsAny(value, ":,")
}

// Ports returns the inputs and outputs of a class, including any that its definition adds, or nil if they are
// not all known.
func (mc *MapClasses) Ports(class string) *Ports {
	known := PortsOf(mc.Game, class)
	defined := mc.classes[class]
	switch {
	case defined == nil || defined.Definition == nil || mc.Game != level.Source:
		return known
	case defined.Definition.Open:
		return nil
	case known == nil:
		return &Ports{defined.Definition.Inputs, defined.Definition.Outputs}
	}
	return &Ports{
		Inputs:  slices.Concat(known.Inputs, defined.Definition.Inputs),
		Outputs: slices.Concat(known.Outputs, defined.Definition.Outputs),
	}
}

// The spawnflags of Source's func_door that say how the player can open the door.
const (
	SourceDoorUsed    = 256
	SourceDoorTouched = 1024
)

// IsUntouchable reports whether an entity is a Source trigger with no spawnflag that says who can touch it.
func IsUntouchable(e *level.Entity) bool {
	return sourceClasses[e.Class()].playerAction == touched && e.SpawnFlags() == 0
}

// sourceBehaviour returns the behaviour of a Source entity, and whether its class is known. It never sets
// WaitsForUse, since an instance or a VScript may be what activates the entity.
func sourceBehaviour(e *level.Entity) (Behaviour, bool) {
	class, known := sourceClasses[e.Class()]
	b := Behaviour{
		PlayerAction: class.playerAction,
		OnUse:        unknownOnUse,
		Fires:        true,
		Relays:       true,
		UsesNeeded:   1,
		MaxFires:     Unlimited,
		Persists:     true,
	}
	switch {
	case e.Class() == "func_door" && e.SpawnFlags()&(SourceDoorUsed|SourceDoorTouched) != 0:
		b.PlayerAction = "opens it"
	case IsUntouchable(e):
		b.PlayerAction = ""
	case e.Class() == "logic_timer" && e.Number("StartDisabled") == 0:
		b.PlayerAction = "waits"
	}
	return b, known
}
