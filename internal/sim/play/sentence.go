package play

import (
	"cmp"
	"fmt"
	"os"
	"strconv"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
)

// phrases say what each kind of event tells of its entity. A $name stands for that field.
var phrases = map[string]string{
	"use":      "is used by $by",
	"touch":    "is touched by $by",
	"delay":    "ends its delay",
	"block":    "is blocked by $by",
	"move":     "moves to $to",
	"stop":     "stops at $origin",
	"remove":   "is removed",
	"message":  "shows $text",
	"sound":    "plays $sound",
	"light":    "goes $on",
	"swap":     "swaps its textures",
	"teleport": "is taken by $by to $origin",
	"telefrag": "is telefragged by $by",
	"damage":   "loses $amount health to $by",
	"kill":     "is killed by $by",
	"gib":      "bursts",
	"blast":    "explodes",
	"wake":     "is woken by $by",
	"arrive":   "reaches corner $corner",
	"launch":   "launches a shot",
	"impact":   "lands its shot at $origin",
	"shoot":    "shoots, and hits $hit at $to",
	"bolt":     "strikes",
	"fall":     "lands hard",
	"drown":    "is drowning",
	"lava":     "is in lava",
	"slime":    "is in slime",
	"pickup":   "is picked up",
	"respawn":  "is back",
	"secret":   "counts as a secret",
	"exit":     "leads to the map $map",
	"finale":   "ends the game",
	"input":    "gets $input$value from $by",
	"output":   "fires $output$value",
	"silence":  "stops playing $sound",
	"call":     "calls $function",
	"spawn":    "is spawned at $origin",
	"place":    "is put at $origin",
	"hide":     "is hidden",
	"show":     "is shown",
	"print":    "$function prints $line",
	"script":   "$function, at $source",
	"state":    "is at $origin$state",
}

// Sentence words an event, which may lack fields. It may hold any text from the map.
func Sentence(e *record.Event) string {
	phrase := cmp.Or(os.Expand(phrases[e.Event], func(field string) string { return word(e, field) }), e.Event)
	if e.Event == "print" || e.Event == "script" {
		return phrase
	}
	subject := "player"
	if e.ID != record.Player {
		subject = name(&e.ID) + " " + e.Classname
	}
	if e.Name != "" {
		subject += " (" + e.Name + ")"
	}
	return subject + " " + phrase
}

func word(e *record.Event, field string) string {
	switch field {
	case "by":
		return name(e.By)
	case "corner":
		return name(e.Corner)
	case "hit":
		return name(e.Hit)
	case "to":
		return level.FormatVector(or(e.To, geom.Vec{}))
	case "origin":
		return level.FormatVector(or(e.Origin, geom.Vec{}))
	case "text":
		return `"` + or(e.Text, "") + `"`
	case "line":
		return `"` + strings.TrimSuffix(or(e.Text, ""), "\n") + `"`
	case "input":
		return e.Input
	case "output":
		return e.Output
	case "value":
		if e.Value == nil {
			return ""
		}
		return fmt.Sprintf("(%v)", e.Value)
	case "function":
		return e.Function
	case "source":
		return e.Source
	case "sound":
		return e.Sound
	case "map":
		return e.Map
	case "amount":
		return decimal.String(e.Amount)
	case "on":
		return onOrOff(or(e.On, false))
	}
	return state(e)
}

func name(who *record.Who) string {
	switch {
	case who == nil:
		return "nothing"
	case *who == record.Player:
		return "player"
	}
	return "#" + strconv.Itoa(int(*who))
}

func onOrOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

// state words what a state event has besides an origin.
func state(e *record.Event) (text string) {
	add := func(what string, value float64) { text += ", " + what + " " + decimal.String(value) }
	if e.Yaw != nil {
		add("yaw", *e.Yaw)
	}
	if e.Velocity != nil && *e.Velocity != (geom.Vec{}) {
		text += ", velocity " + level.FormatVector(*e.Velocity)
	}
	if e.Health != nil {
		add("health", *e.Health)
	}
	if e.On != nil {
		text += ", " + onOrOff(*e.On)
	}
	if e.Value != nil {
		text += fmt.Sprint(", value ", e.Value)
	}
	if e.Enabled != nil && !*e.Enabled {
		text += ", disabled"
	}
	if e.Locked != nil && *e.Locked {
		text += ", locked"
	}
	if e.Hidden {
		text += ", hidden"
	}
	if p := e.PlayerState; p != nil {
		add("armor", p.Armor)
		add("waterlevel", float64(p.WaterLevel))
		add("secrets", float64(p.Secrets))
		add("kills", float64(p.Kills))
		add("skill", float64(p.Skill))
		text += ", items: " + cmp.Or(strings.Join(p.Items, " "), "none")
	}
	return text
}
