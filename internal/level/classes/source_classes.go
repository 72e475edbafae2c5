package classes

import "mappipe/internal/level"

// sourceClass is a Source class whose inputs and outputs are all known.
type sourceClass struct {
	*Ports
	// playerAction is what the player does to activate an entity of the class.
	playerAction PlayerAction
}

//nolint:lll // a table
var sourceClasses = map[string]sourceClass{
	"logic_relay": {Ports: ports(enableInputs+"Trigger CancelPending EnableRefire", "OnTrigger OnSpawn")},
	"logic_auto":  {Ports: ports("", "OnNewGame OnLoadGame OnMapTransition OnBackgroundMap OnMapSpawn OnMultiNewMap OnMultiNewRound"), playerAction: StartsLevel},
	"logic_case": {Ports: ports("InValue PickRandom PickRandomShuffle", `OnDefault OnCase01 OnCase02 OnCase03 OnCase04 OnCase05 OnCase06
		OnCase07 OnCase08 OnCase09 OnCase10 OnCase11 OnCase12 OnCase13 OnCase14 OnCase15 OnCase16`)},
	"logic_compare": {Ports: ports("SetValue SetCompareValue Compare SetValueCompare", "OnEqualTo OnNotEqualTo OnGreaterThan OnLessThan")},
	"logic_branch":  {Ports: ports("SetValue Toggle Test SetValueTest ToggleTest", "OnTrue OnFalse")},
	"logic_timer": {Ports: ports(enableInputs+"ResetTimer FireTimer RefireTime AddToTimer SubtractFromTimer UseRandomTime LowerRandomBound UpperRandomBound",
		"OnTimer OnTimerLow OnTimerHigh")},
	"math_counter": {Ports: ports("Enable Disable Add Subtract Multiply Divide SetValue SetValueNoFire SetHitMax SetHitMin GetValue SetMaxValueNoFire SetMinValueNoFire",
		"OutValue OnHitMax OnHitMin OnGetValue OnChangedFromMax OnChangedFromMin")},
	"func_button": {Ports: ports("Lock Unlock Press PressIn PressOut Enable Disable", "OnPressed OnIn OnOut OnUseLocked OnDamaged"), playerAction: Presses},
	"func_door": {Ports: ports("Open Close Toggle Lock Unlock SetSpeed SetToggleState",
		doorOutputs+"OnLockedUse OnBlockedOpening OnBlockedClosing OnUnblockedOpening OnUnblockedClosing")},
	"trigger_multiple": {Ports: ports(touchInputs, touchOutputs), playerAction: Touches},
	"trigger_once":     {Ports: ports(touchInputs, touchOutputs), playerAction: Touches},
	"ambient_generic":  {Ports: ports("PlaySound StopSound ToggleSound Volume Pitch FadeIn FadeOut SetSound", "OnSoundFinished")},
	"game_text":        {Ports: ports("Display SetText SetPosX SetPosY SetTextColor SetTextColor2", "")},
	"light":            {Ports: ports(lightInputs+"SetPattern FadeToPattern", "")},
	"light_spot":       {Ports: ports(lightInputs+"SetPattern FadeToPattern", "")},
}

// IsUntouchable reports whether an entity is a Source trigger with no spawnflag that says who can touch it.
func IsUntouchable(e *level.Entity) bool {
	return sourceClasses[e.Class()].playerAction == Touches && e.SpawnFlags() == 0
}

// sourceBehaviour returns the behaviour of a Source entity, and whether its class is known. It never sets
// WaitsForUse, since an instance or a VScript may be what activates the entity.
func sourceBehaviour(e *level.Entity) (Behaviour, bool) {
	class, known := sourceClasses[e.Class()]
	b := OpenBehaviour(class.playerAction)
	switch {
	case e.Class() == "func_door" && e.SpawnFlags()&(SourceDoorUsed|SourceDoorTouched) != 0:
		b.PlayerAction = Opens
	case IsUntouchable(e):
		b.PlayerAction = NoAction
	case e.Class() == "logic_timer" && e.Number("StartDisabled") == 0:
		b.PlayerAction = Waits
	}
	return b, known
}
