package server

import (
	"context"
	"errors"
	"time"

	"github.com/coder/websocket"
	"github.com/go-json-experiment/json"

	"mappipe/internal/base/geom"
	"mappipe/internal/view/page"
)

// This file is the talk with one page. Packs go to it as binary messages, and all else is JSON. page/live.js is the other end.

// request is a message from a page.
type request struct {
	// Do is start, steps, place, use, touch, damage, input or save.
	Do string `json:"do"`
	// Run is the page's number for a game. A request for any but the latest is passed over.
	Run  int `json:"run"`
	Mode int `json:"mode"`

	Steps []step `json:"steps"`
	// Turns is how many of the player's the page knew of, when it took its angles.
	Turns int `json:"turns"`

	At    geom.Vec `json:"at"`
	Yaw   float64  `json:"yaw"`
	ID    int      `json:"id"`
	Input string   `json:"input"`
	Value string   `json:"value"`
}

// reply is a message to a page. It has a new status, or is about a game.
type reply struct {
	Status *status   `json:"status,omitzero"`
	Run    int       `json:"run,omitzero"`
	News   *news     `json:"news,omitzero"`
	Play   *playFile `json:"play,omitzero"`
}

var errBadRequest = errors.New("that is not a request of mapview's page")

// visitor is a page, with what it has been sent.
type visitor struct {
	socket  *websocket.Conn
	options *Options
	edition *Edition
	packs   int
	status  status
	game    *game // or nil
	run     int
}

// receive serves a page until it is closed.
func (s *Server) receive(ctx context.Context, socket *websocket.Conn) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	messages := make(chan []byte)
	go func() { stop(listenTo(ctx, socket, messages)) }()
	go func() { stop(keepAlive(ctx, socket)) }()
	for v := (visitor{socket: socket, options: &s.options}); ; {
		now := s.state()
		err := v.catchUp(ctx, now)
		if err == nil {
			select {
			case <-ctx.Done():
				err = context.Cause(ctx)
			case <-now.changed:
			case message := <-messages:
				err = v.answer(ctx, message)
			}
		}
		if err != nil {
			return err
		}
	}
}

func listenTo(ctx context.Context, socket *websocket.Conn, messages chan<- []byte) error {
	for {
		// Cancelling a read would drop the connection before the page is told why.
		_, message, err := socket.Read(context.WithoutCancel(ctx))
		if err != nil {
			return err
		}
		select {
		case messages <- message:
		case <-ctx.Done():
			return nil
		}
	}
}

// keepAlive returns once the page no longer answers, so that its seat is freed.
func keepAlive(ctx context.Context, socket *websocket.Conn) (err error) {
	for err == nil {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(patience):
			waiting, stop := context.WithTimeout(ctx, patience)
			err = socket.Ping(waiting)
			stop()
		}
	}
	return err
}

func (v *visitor) send(ctx context.Context, kind websocket.MessageType, message []byte) error {
	ctx, stop := context.WithTimeout(ctx, patience)
	defer stop()
	return v.socket.Write(ctx, kind, message)
}

func (v *visitor) reply(ctx context.Context, r reply) error {
	text, err := page.Marshal(&r)
	if err != nil {
		return err
	}
	return v.send(ctx, websocket.MessageText, text)
}

func (v *visitor) catchUp(ctx context.Context, now state) error {
	if v.edition != now.edition {
		v.edition = now.edition
		v.packs = 0
		v.game = nil
	}
	for ; v.packs < len(now.packs); v.packs++ {
		if err := v.send(ctx, websocket.MessageBinary, now.packs[v.packs]); err != nil {
			return err
		}
	}
	if v.status == now.status {
		return nil
	}
	v.status = now.status
	return v.reply(ctx, reply{Status: &v.status})
}

func (v *visitor) answer(ctx context.Context, message []byte) error {
	var r request
	switch {
	case json.Unmarshal(message, &r) != nil, r.Mode < 0 || r.Mode > deathmatch, len(r.Steps) > mostSteps:
		return errBadRequest
	case r.Do == "start":
		v.game = newGame(v.edition, v.options, r.Mode)
		v.run = r.Run
	case v.game == nil || r.Run != v.run:
		return nil
	case r.Do == "save":
		return v.reply(ctx, reply{Run: v.run, Play: v.game.save()})
	default:
		if err := v.game.take(&r); err != nil {
			return err
		}
	}
	return v.reply(ctx, reply{Run: v.run, News: v.game.news()})
}
