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

// ports returns the Ports of two lists of names, each between blanks.
func ports(inputs, outputs string) *Ports {
	return &Ports{strings.Fields(inputs), strings.Fields(outputs)}
}

// commonPorts holds the inputs and outputs that every class has. Like sourceClasses it lists what Valve's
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

// quakePorts returns the inputs and outputs that one of Quake's own classes gets, or nil.
func quakePorts(class string) *Ports {
	if def := DefOf(class); def != nil {
		return def.Ports
	}
	return nil
}

// PortsOf returns the inputs and outputs of a class in a game, or nil if they are not all known.
func PortsOf(game level.Game, class string) *Ports {
	if own := quakePorts(class); own != nil && !game.Profile().HasConnections {
		return own
	}
	return SourcePorts(class)
}

// SourcePorts returns the inputs and outputs of one of Source's classes, or nil if they are not all known.
func SourcePorts(class string) *Ports { return sourceClasses[class].Ports }

// GoesBySource reports whether a class goes by Source's rules in a game. In Quake the classes that only Source has do.
func GoesBySource(game level.Game, class string) bool {
	return game.Profile().HasConnections || game.Profile().HasQuakeClasses && IsSourceOnly(class)
}

// IsSourceOnly reports whether a class is a Source class whose name means nothing in Quake.
func IsSourceOnly(class string) bool {
	return sourceClasses[class].Ports != nil && quakePorts(class) == nil && !IsLight(class)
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
	case defined == nil || defined.Definition == nil || !mc.Profile.HasConnections:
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
