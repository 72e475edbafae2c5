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

// This file has the protocol between the server and one page. Packs go to the page as binary messages, and all other
// messages are JSON. The other end is browser/live.js in the package page.

// request is a message from a page.
type request struct {
	// Do is start, steps, place, use, touch, damage, input, way or save.
	Do string `json:"do"`
	// Run is the page's number for a game. A request for any game but the latest is ignored.
	Run  int `json:"run"`
	Mode int `json:"mode"`

	Steps []tickInput `json:"steps"`
	// Turns is the count of forced turns that the page knew of when it took the angles in Steps.
	Turns int `json:"turns"`

	At    geom.Vec `json:"at"`
	Yaw   float64  `json:"yaw"`
	ID    int      `json:"id"`
	Input string   `json:"input"`
	Value string   `json:"value"`
	// Finding is the index of the finding whose way in is to be played.
	Finding int `json:"finding"`
}

// reply is a message to a page. It has either a new load status, or something about a game.
type reply struct {
	Status *loadStatus `json:"status,omitzero"`
	Run    int         `json:"run,omitzero"`
	Update *update     `json:"news,omitzero"`
	Play   *playFile   `json:"play,omitzero"`
}

var errBadRequest = errors.New("that is not a request of mapview's page")

// client is an open page, with a record of what the page has been sent.
type client struct {
	socket    *websocket.Conn
	options   *Options
	revision  *Revision
	packsSent int
	status    loadStatus
	game      *game // or nil
	run       int
}

// serveClient serves a page until the page's socket closes.
func (s *Server) serveClient(ctx context.Context, socket *websocket.Conn) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	messages := make(chan []byte)
	go func() { stop(readMessages(ctx, socket, messages)) }()
	go func() { stop(keepAlive(ctx, socket)) }()
	c := client{socket: socket, options: &s.options}
	for {
		now := s.state()
		err := c.sync(ctx, now)
		if err == nil {
			select {
			case <-ctx.Done():
				err = context.Cause(ctx)
			case <-now.changed:
			case message := <-messages:
				err = c.handle(ctx, message)
			}
		}
		if err != nil {
			return err
		}
	}
}

func readMessages(ctx context.Context, socket *websocket.Conn, messages chan<- []byte) error {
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

// keepAlive pings the page, and returns once the page stops answering, so that the page's slot is freed.
func keepAlive(ctx context.Context, socket *websocket.Conn) (err error) {
	for err == nil {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(clientTimeout):
			waiting, stop := context.WithTimeout(ctx, clientTimeout)
			err = socket.Ping(waiting)
			stop()
		}
	}
	return err
}

func (c *client) send(ctx context.Context, kind websocket.MessageType, message []byte) error {
	ctx, stop := context.WithTimeout(ctx, clientTimeout)
	defer stop()
	return c.socket.Write(ctx, kind, message)
}

func (c *client) reply(ctx context.Context, r reply) error {
	text, err := page.Marshal(&r)
	if err != nil {
		return err
	}
	return c.send(ctx, websocket.MessageText, text)
}

// sync sends the page whatever parts of the server's state the page lacks.
func (c *client) sync(ctx context.Context, now state) error {
	if c.revision != now.revision {
		c.revision = now.revision
		c.packsSent = 0
		c.game = nil
	}
	for ; c.packsSent < len(now.packs); c.packsSent++ {
		if err := c.send(ctx, websocket.MessageBinary, now.packs[c.packsSent]); err != nil {
			return err
		}
	}
	if c.status == now.loadStatus {
		return nil
	}
	c.status = now.loadStatus
	return c.reply(ctx, reply{Status: &c.status})
}

func (c *client) handle(ctx context.Context, message []byte) error {
	var r request
	if json.Unmarshal(message, &r) != nil {
		return errBadRequest
	}
	switch {
	case r.Mode < 0 || r.Mode > deathmatchMode, len(r.Steps) > maxSteps:
		return errBadRequest
	case r.Do == "start":
		c.game = newGame(c.revision, c.options, r.Mode)
		c.run = r.Run
	case c.game == nil || r.Run != c.run:
		return nil
	case r.Do == "save":
		return c.reply(ctx, reply{Run: c.run, Play: c.game.save()})
	case r.Do == "way":
		c.game.playWay(c.revision.Level.Way(r.Finding))
	default:
		if err := c.game.handle(&r); err != nil {
			return err
		}
	}
	return c.reply(ctx, reply{Run: c.run, Update: c.game.takeUpdate()})
}
