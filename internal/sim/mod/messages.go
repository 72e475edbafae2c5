package mod

import (
	"encoding/binary"
	"strings"

	"mappipe/internal/format/record"
	"mappipe/internal/script/quakec"
	"mappipe/internal/script/quakec/progs"
	"mappipe/internal/sim"
)

// This file reads the messages that a program writes for the clients. None of them changes the level.

// The streams to which a program writes.
const (
	streamUnreliable = iota
	streamOne        // to the player in msg_entity
	streamAll
	streamJoining
	streamCount
)

// coordsInUnit is how finely a message holds a place.
const coordsInUnit = 8

// The first bytes of the messages that carry meaning.
const (
	messageView         = 5
	messagePrint        = 8
	messageEffect       = 23
	messageCenterPrint  = 26
	messageSecret       = 28
	messageIntermission = 30
	messageFinale       = 31
	messageMusic        = 32
	messageCutscene     = 34
	messageAchievement  = 52
)

// layout is what follows a message's first byte: some bytes, and then perhaps a string.
type layout struct {
	bytes     int
	hasString bool
}

// layouts has the messages that programs write, but for effects.
var layouts = map[byte]layout{
	1: {}, 27: {}, messageSecret: {}, messageIntermission: {}, 33: {}, 40: {},
	3: {bytes: 5}, messageView: {bytes: 2}, 7: {bytes: 4}, messagePrint: {hasString: true}, 9: {hasString: true},
	10: {bytes: 3}, 12: {1, true}, 13: {1, true}, 14: {bytes: 3}, 16: {bytes: 2}, 17: {bytes: 2}, 18: {bytes: 11},
	19: {bytes: 8}, 20: {bytes: 13}, 24: {bytes: 1}, messageCenterPrint: {hasString: true}, 29: {bytes: 9},
	messageFinale: {hasString: true}, messageMusic: {bytes: 2}, messageCutscene: {hasString: true},
	37: {hasString: true}, 41: {bytes: 6}, messageAchievement: {hasString: true},
}

// These are the kinds of effect that are explosions, and the sizes of the effects, each with its kind.
const (
	effectExplosion, effectTarExplosion, effectColouredExplosion = 3, 4, 12

	pointEffectBytes, colouredEffectBytes, beamEffectBytes = 7, 9, 15
)

// stream holds the bytes of the message that is being written.
type stream []byte

// layout returns the layout of the message, as far as its bytes tell.
func (s stream) layout() layout {
	if s[0] != messageEffect {
		return layouts[s[0]]
	}
	if len(s) > 1 {
		switch s[1] {
		case 5, 6, 9, 13:
			return layout{bytes: beamEffectBytes}
		case effectColouredExplosion:
			return layout{bytes: colouredEffectBytes}
		}
	}
	return layout{bytes: pointEffectBytes}
}

// isKnown reports whether there is a way to tell where the message ends.
func (s stream) isKnown() bool {
	_, isKnown := layouts[s[0]]
	return isKnown || s[0] == messageEffect
}

// isWhole reports whether the message has ended.
func (s stream) isWhole() bool {
	l := s.layout()
	if !l.hasString {
		return len(s) > l.bytes
	}
	return len(s) > l.bytes+1 && s[len(s)-1] == 0
}

// writeNumber returns the builtin that writes a float, scaled and cut to an integer of some bytes.
func writeNumber(size int, scale float32) builtin {
	return func(g *Game, _ int) {
		var bytes [4]byte
		binary.LittleEndian.PutUint32(bytes[:], uint32(quakec.FloatWord(g.parameter(1).Float()*scale).Int()))
		g.write(bytes[:size])
	}
}

func (g *Game) builtinWriteString(int) { g.write(append([]byte(cut(g.textParameter(1))), 0)) }

func (g *Game) builtinWriteEntity(int) {
	g.write(binary.LittleEndian.AppendUint16(nil, uint16(g.entityParameter(1).Ref)))
}

// write adds bytes to the stream that the first parameter names.
func (g *Game) write(bytes []byte) {
	// maxMessageBytes bounds a text that is written a letter at a time.
	const maxMessageBytes = 2 * maxTextBytes
	to := g.parameter(0).Int()
	switch {
	case to < 0 || to >= streamCount:
		g.m.Fail("writes a message to %d, and the streams are 0 to %d", to, streamCount-1)
		return
	case to == streamOne && g.m.Globals[progs.GlobalMessageEntity] != quakec.Word(sim.Player):
		g.m.Fail("writes a message to msg_entity, which is no player")
		return
	}
	g.m.Charge(4 * len(bytes))
	s := &g.streams[to]
	for _, b := range bytes {
		if len(*s) > 0 && !s.isKnown() {
			// The rest of the engine's call may belong to that message. An intermission is too important to miss.
			if len(bytes) > 1 || b != messageIntermission {
				return
			}
			*s = (*s)[:0]
		}
		if len(*s) < maxMessageBytes || b == 0 {
			*s = append(*s, b)
		}
		if s.isKnown() && s.isWhole() {
			g.receive(*s, to == streamAll)
			*s = (*s)[:0]
		}
	}
}

// receive emits the event for a whole message, if it carries meaning.
func (g *Game) receive(message stream, isForAll bool) {
	self := g.actor(g.self())
	text := func() *string { return new(progs.Plain(strings.TrimSuffix(string(message[1:]), "\x00"))) }
	switch message[0] {
	case messageSecret:
		g.emit(record.EventSecret, self)
	case messageIntermission:
		if isForAll {
			g.w.Client.Finished = true
			g.emit(record.EventIntermission, self)
		}
	case messageFinale:
		if isForAll && !g.w.Client.Finished {
			// A finale is an intermission too: only a change of level gets the client out of it.
			g.w.Client.Finished = true
			g.emit(record.EventIntermission, self)
		}
		g.emit(record.EventFinale, self).Text = text()
	case messageCutscene, messageCenterPrint:
		g.emit(record.EventCaption, self).Text = text()
	case messageAchievement:
		g.emit(record.EventAchievement, self).Text = text()
	case messagePrint:
		g.print(playerPrinter, *text())
	case messageMusic:
		g.emit(record.EventMusic, self).Value = float32(message[1])
	case messageView:
		camera := g.entityOrWorld(quakec.Word(binary.LittleEndian.Uint16(message[1:])))
		g.emit(record.EventCamera, g.actor(camera)).Origin = sim.RoundVec(camera.Origin)
	case messageEffect:
		if kind := message[1]; kind == effectExplosion || kind == effectTarExplosion || kind == effectColouredExplosion {
			g.emit(record.EventBlast, self)
		}
	}
}
