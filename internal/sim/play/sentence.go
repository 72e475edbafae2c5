package play

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
)

// phrases say what each kind of event tells of its entity. A $name stands for that field.
var phrases = map[record.EventKind]string{
	record.EventUse:          "is used by $by",
	record.EventTouch:        "is touched by $by",
	record.EventDelay:        "ends its delay",
	record.EventBlock:        "is blocked by $by",
	record.EventMove:         "moves to $to",
	record.EventStop:         "stops at $origin",
	record.EventRemove:       "is removed",
	record.EventMessage:      "shows $text",
	record.EventSound:        "plays $sound",
	record.EventLight:        "goes $on",
	record.EventSwap:         "swaps its textures",
	record.EventTeleport:     "is taken by $by to $origin",
	record.EventTelefrag:     "is telefragged by $by",
	record.EventDamage:       "loses $amount health to $by",
	record.EventKill:         "is killed by $by",
	record.EventGib:          "bursts",
	record.EventBlast:        "explodes",
	record.EventWake:         "is woken by $by",
	record.EventArrive:       "reaches corner $corner",
	record.EventLaunch:       "launches a shot",
	record.EventImpact:       "lands its shot at $origin",
	record.EventShoot:        "shoots, and hits $hit at $to",
	record.EventBolt:         "strikes",
	record.EventFall:         "lands hard",
	record.EventDrown:        "is drowning",
	record.EventLava:         "is in lava",
	record.EventSlime:        "is in slime",
	record.EventPickup:       "is picked up",
	record.EventRespawn:      "is back",
	record.EventSecret:       "counts as a secret",
	record.EventExit:         "leads to the map $map",
	record.EventFinale:       "ends the game",
	record.EventInput:        "gets $input$value from $by",
	record.EventOutput:       "fires $output$value",
	record.EventSilence:      "stops playing $sound",
	record.EventCall:         "calls $function$file",
	record.EventSpawn:        "is spawned at $origin",
	record.EventPlace:        "is put at $origin",
	record.EventHide:         "is hidden",
	record.EventShow:         "is shown",
	record.EventPrint:        "$function prints $line",
	record.EventScript:       "$function, at $source",
	record.EventThink:        "runs $function",
	record.EventLightStyle:   "sets light style $style to $pattern",
	record.EventIntermission: "begins the intermission",
	record.EventCaption:      "shows the caption $text",
	record.EventCamera:       "is the camera, at $origin",
	record.EventMusic:        "plays the music track $track",
	record.EventAchievement:  "awards the achievement $text",
	record.EventWound:        "loses $amount health to $by",
	record.EventDeath:        "is killed by $by",
	record.EventDespawn:      "is removed",
	record.EventState:        "is at $origin$state",
}

// Sentence describes an event, which may lack fields, in English. The result may hold any text from the map.
func Sentence(e *record.Event) string {
	expand := func(field string) string { return fieldText(e, field) }
	phrase := cmp.Or(os.Expand(phrases[e.Event], expand), string(e.Event))
	if e.Event == record.EventPrint || e.Event == record.EventScript {
		return phrase
	}
	subject := "player"
	if e.ID != record.Player {
		subject = strings.TrimSpace(entityName(&e.ID) + " " + e.Classname)
	}
	if e.Name != "" {
		subject += " (" + e.Name + ")"
	}
	return subject + " " + phrase
}

// fieldText returns the text for a $name in a phrase.
func fieldText(e *record.Event, field string) string {
	switch field {
	case "by":
		return entityName(e.By)
	case "corner":
		return entityName(e.Corner)
	case "hit":
		return entityName(e.Hit)
	case "to":
		return level.FormatVector(valueOr(e.To, geom.Vec{}))
	case "origin":
		return level.FormatVector(valueOr(e.Origin, geom.Vec{}))
	case "text":
		return `"` + valueOr(e.Text, "") + `"`
	case "line":
		return `"` + strings.TrimSuffix(valueOr(e.Text, ""), "\n") + `"`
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
	case "file":
		if e.Source == "" {
			return ""
		}
		return " (" + e.Source + ")"
	case "style":
		return strconv.Itoa(valueOr(e.Style, 0))
	case "pattern":
		return `"` + valueOr(e.Pattern, "") + `"`
	case "track":
		return fmt.Sprint(e.Value)
	case "sound":
		return e.Sound
	case "map":
		return e.Map
	case "amount":
		return decimal.String(e.Amount)
	case "on":
		return onOrOff(valueOr(e.On, false))
	}
	return stateText(e)
}

func entityName(who *record.EntityRef) string {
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

// stateText describes what a state event has besides an origin.
func stateText(e *record.Event) (text string) {
	add := func(what string, value float64) { text += ", " + what + " " + decimal.String(value) }
	if e.Yaw != nil {
		add("yaw", *e.Yaw)
	}
	if e.Velocity != nil && *e.Velocity != (geom.Vec{}) {
		text += ", velocity " + level.FormatVector(*e.Velocity)
	}
	if e.Health != nil && (e.ModState == nil || *e.Health != 0 || e.PlayerState != nil) {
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
	if e.ModState != nil {
		text += fieldsText(e.Fields)
	}
	return text
}

// eventKinds lists the kinds of event that an expectation can name, in alphabetical order.
func eventKinds() (kinds []string) {
	for _, kind := range slices.Sorted(maps.Keys(phrases)) {
		kinds = append(kinds, string(kind))
	}
	return kinds
}
