package mod

import (
	"math"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/script/quakec"
	"mappipe/internal/script/quakec/progs"
	"mappipe/internal/sim"
)

// builtin is a function of the engine's that a program can call. It is told how many parameters the call has.
type builtin func(g *Game, parameters int)

// builtinsByNumber has all that a program can do to anything but its own memory. No builtin reaches a file, a process
// or the network; setmodel only asks for the box of a model on the search path.
var builtinsByNumber = map[int]builtin{
	1:  (*Game).builtinMakeVectors,
	2:  (*Game).builtinSetOrigin,
	3:  (*Game).builtinSetModel,
	4:  (*Game).builtinSetSize,
	6:  doNothing, // break
	7:  (*Game).builtinRandom,
	8:  (*Game).builtinSound,
	9:  (*Game).builtinNormalize,
	10: (*Game).builtinError,
	11: (*Game).builtinObjError,
	12: (*Game).builtinLength,
	13: (*Game).builtinVectorToYaw,
	14: (*Game).builtinSpawn,
	15: (*Game).builtinRemove,
	16: (*Game).builtinTraceLine,
	17: (*Game).builtinCheckClient,
	18: (*Game).builtinFind,
	19: (*Game).builtinPrecacheSound,
	20: (*Game).builtinPrecacheModel,
	21: doNothing, // stuffcmd
	22: (*Game).builtinFindRadius,
	23: (*Game).builtinBroadcastPrint,
	24: (*Game).builtinPlayerPrint,
	25: (*Game).builtinDeveloperPrint,
	26: (*Game).builtinFloatToString,
	27: (*Game).builtinVectorToString,
	28: doNothing, // coredump
	29: doNothing, // traceon
	30: doNothing, // traceoff
	31: (*Game).builtinEntityPrint,
	32: (*Game).builtinWalkMove,
	34: (*Game).builtinDropToFloor,
	35: (*Game).builtinLightStyle,
	36: onFloat(math.Round),
	37: onFloat(math.Floor),
	38: onFloat(math.Ceil),
	40: (*Game).builtinCheckBottom,
	41: (*Game).builtinPointContents,
	43: onFloat(math.Abs),
	44: (*Game).builtinAim,
	45: (*Game).builtinCvar,
	46: (*Game).builtinLocalCommand,
	47: (*Game).builtinNextEntity,
	48: doNothing, // particle
	49: (*Game).builtinChangeYaw,
	51: (*Game).builtinVectorToAngles,
	52: writeNumber(1, 1),            // WriteByte
	53: writeNumber(1, 1),            // WriteChar
	54: writeNumber(2, 1),            // WriteShort
	55: writeNumber(4, 1),            // WriteLong
	56: writeNumber(2, coordsInUnit), // WriteCoord
	57: writeNumber(1, 256.0/360),    // WriteAngle
	58: (*Game).builtinWriteString,
	59: (*Game).builtinWriteEntity,
	67: (*Game).builtinMoveToGoal,
	68: (*Game).builtinPrecacheFile,
	69: (*Game).builtinMakeStatic,
	70: (*Game).builtinChangeLevel,
	72: (*Game).builtinSetCvar,
	73: (*Game).builtinCenterPrint,
	74: doNothing, // ambientsound
	75: (*Game).builtinPrecacheModel,
	76: (*Game).builtinPrecacheSound,
	77: (*Game).builtinPrecacheFile,
	78: (*Game).builtinSetSpawnParms,
	// A program calls these two only if the user has set pr_checkextension.
	99:  doNothing, // checkextension
	232: doNothing, // clientstat
}

// rereleaseBuiltins has the builtins of the 2021 re-release that have an effect, by their names without "ex_". Its
// other builtins are for debugging, bots and menus. They give 0, whereupon monsters walk the old way.
var rereleaseBuiltins = map[string]builtin{
	"centerprint": (*Game).builtinCenterPrint,
	"bprint":      (*Game).builtinBroadcastPrint,
	"sprint":      (*Game).builtinPlayerPrint,
	"localsound":  (*Game).builtinLocalSound,
}

// The first edition of the re-release gave its builtins numbers, which other engines use for other things.
const firstEditionLow, firstEditionHigh = 79, 92

// linkBuiltins returns the builtin of each function, or nil. A program may declare builtins that it never calls.
func linkBuiltins(functions []progs.Function) []builtin {
	linked := make([]builtin, len(functions))
	for i, f := range functions {
		name, isRerelease := strings.CutPrefix(f.Name, "ex_")
		isFirstEdition := -f.First >= firstEditionLow && -f.First <= firstEditionHigh
		switch {
		case !f.IsBuiltin():
		case builtinsByNumber[-f.First] != nil:
			linked[i] = builtinsByNumber[-f.First]
		case (f.First == 0 || isFirstEdition) && rereleaseBuiltins[name] != nil:
			linked[i] = rereleaseBuiltins[name]
		case isRerelease, (f.First == 0 || isFirstEdition) && isIdleInRerelease(name):
			linked[i] = doNothing
		}
	}
	return linked
}

// isIdleInRerelease reports whether a name is that of one of the re-release's builtins that have no effect here.
func isIdleInRerelease(name string) bool {
	return name == "finaleFinished" || name == "CheckPlayerEXFlags" || name == "walkpathtogoal" ||
		strings.HasPrefix(name, "draw_") || strings.HasPrefix(name, "bot_") || strings.Contains(name, "prompt")
}

// Builtin implements [quakec.Host].
func (h *host) Builtin(function, parameters int) {
	g := (*Game)(h)
	if run := g.builtins[function]; run != nil {
		run(g, parameters)
	} else {
		f := &g.Functions[function]
		g.m.Fail("calls the builtin #%d, %s, which QuakeSpasm lacks", -f.First, quote(f.Name))
	}
	if g.w.Err() != nil {
		// The engine's error stands. This only ends the calls that are under way.
		g.m.FailAtLimit("has been stopped")
	}
}

// doNothing is the builtin for what is only seen or heard, or is for a debugger. It gives 0.
func doNothing(g *Game, _ int) { g.returnWord(0) }

func parameterGlobal(n int) int { return progs.GlobalParameters + n*len(quakec.Vector{}) }

func (g *Game) parameter(n int) quakec.Word         { return g.m.Globals[parameterGlobal(n)] }
func (g *Game) vectorParameter(n int) quakec.Vector { return g.m.Vector(parameterGlobal(n)) }
func (g *Game) textParameter(n int) string          { return g.m.Text(g.parameter(n)) }
func (g *Game) entityParameter(n int) *sim.Entity   { return g.entity(g.parameter(n)) }

func (g *Game) returnWord(w quakec.Word) { g.m.Globals[progs.GlobalReturn] = w }
func (g *Game) returnVector(v geom.Vec)  { g.m.SetVector(progs.GlobalReturn, vector(v)) }
