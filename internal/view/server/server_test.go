package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"mappipe/internal/testutil/fixture"
)

// testServer is a running server. Its level is a file that holds a line of keys for each entity.
type testServer struct {
	*testing.T
	ctx       context.Context
	url, file string
}

func newTestServer(t *testing.T) testServer {
	// The timeout only ends a hang, and is not a measure of speed.
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	dir := fixture.Files{"level": "light origin=0,0,99\ninfo_player_start origin=32,32,88"}.Write(t)
	file := filepath.Join(dir, "level")
	options := defaultOptions()
	options.Report = func(error) {}
	options.Load = func(watch func(string)) (*Revision, error) {
		watch(file)
		text, err := os.ReadFile(file)
		if err != nil || len(text) == 0 {
			return nil, cmp.Or(err, errors.New("it is empty"))
		}
		m := fixture.Map(t, fixture.Entity("worldspawn", fixture.Cube()), fixture.Entities(string(text)))
		return revisionOf(t, m), nil
	}
	server, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	listener, err := Address{port: "0"}.Listen()
	if err != nil || !listener.IsLocal {
		t.Fatalf("got %+v, %v", listener, err)
	}
	done := make(chan error)
	go func() { done <- server.Serve(ctx, listener) }()
	t.Cleanup(func() {
		stop()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	return testServer{t, ctx, listener.URL, file}
}

func (s testServer) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s testServer) dial() *websocket.Conn {
	s.Helper()
	socket, _, err := websocket.Dial(s.ctx, s.url+"socket", nil)
	s.must(err)
	socket.SetReadLimit(-1)
	s.Cleanup(func() { _ = socket.CloseNow() })
	return socket
}

func (s testServer) send(socket *websocket.Conn, text string) {
	s.Helper()
	s.must(socket.Write(s.ctx, websocket.MessageText, []byte(text)))
}

// readUntil reads messages until a message contains some text, and returns the last message read.
func (s testServer) readUntil(socket *websocket.Conn, text string) (string, error) {
	for {
		if _, message, err := socket.Read(s.ctx); err != nil || strings.Contains(string(message), text) {
			return string(message), err
		}
	}
}

func (s testServer) expect(socket *websocket.Conn, text string) string {
	s.Helper()
	message, err := s.readUntil(socket, text)
	s.must(err)
	return message
}

func TestOnlyThePageIsServedAndOnlyToItsOwnOrigin(t *testing.T) {
	s := newTestServer(t)
	own := strings.TrimSuffix(s.url, "/")
	for _, c := range []struct {
		method, path, host, origin, body string
		want                             int
	}{
		{want: 200},
		{host: "localhost:1", want: 200},
		{host: "[::1]", want: 200},
		{origin: own, want: 200},
		{host: "rebound.test", want: 403},
		{host: "localhost.rebound.test", want: 403},
		{host: "192.0.2.1", want: 403},
		{origin: "http://other.test", want: 403},
		{origin: "null", want: 403},
		{path: "socket", origin: own + "0", want: 403},
		{path: "socket", host: "rebound.test", origin: "http://rebound.test", want: 403},
		{path: "level", want: 404},
		{path: "..%2flevel", want: 404},
		{path: "main.js", want: 404},
		{method: "DELETE", want: 405},
		{method: "POST", body: "x", want: 413},
		{origin: strings.Repeat("x", 2*maxRequestBytes), want: 431},
	} {
		request, err := http.NewRequestWithContext(s.ctx, c.method, s.url+c.path, strings.NewReader(c.body))
		s.must(err)
		request.Host = c.host
		if c.origin != "" {
			request.Header.Set("Origin", c.origin)
		}
		response, err := http.DefaultClient.Do(request)
		s.must(err)
		s.must(response.Body.Close())
		policy := response.Header.Get("Content-Security-Policy")
		if response.StatusCode != c.want || c.want == 200 && !strings.HasPrefix(policy, "default-src 'none'") {
			t.Errorf("%.200s: got %d with the policy %q", fmt.Sprintf("%+v", c), response.StatusCode, policy)
		}
	}
}

func TestABadMessageClosesTheSocket(t *testing.T) {
	s := newTestServer(t)
	for message, want := range map[string]websocket.StatusCode{
		`{"do":`:                  websocket.StatusPolicyViolation,
		`{"do":"quit"}`:           websocket.StatusPolicyViolation,
		`{"do":"start","mode":4}`: websocket.StatusPolicyViolation,
		`{"do":"steps","steps":[{}` + strings.Repeat(",{}", maxSteps) + `]}`: websocket.StatusPolicyViolation,
		strings.Repeat(" ", maxRequestBytes+1):                               websocket.StatusMessageTooBig,
	} {
		socket := s.dial()
		s.send(socket, `{"do":"start"}`)
		s.expect(socket, `"news"`)
		s.send(socket, message)
		if _, err := s.readUntil(socket, "never"); websocket.CloseStatus(err) != want {
			t.Errorf("%.40q: got %v", message, err)
		}
	}
}

func TestClientSlotsAreLimitedAndFreed(t *testing.T) {
	s := newTestServer(t)
	var socket *websocket.Conn
	for range maxClients {
		socket = s.dial()
		s.expect(socket, "worldspawn")
	}
	if _, err := s.readUntil(s.dial(), "worldspawn"); websocket.CloseStatus(err) != websocket.StatusTryAgainLater {
		t.Fatalf("one too many gets %v", err)
	}
	s.must(socket.CloseNow())
	for {
		if _, err := s.readUntil(s.dial(), "worldspawn"); websocket.CloseStatus(err) != websocket.StatusTryAgainLater {
			s.must(err)
			return
		}
	}
}

func TestThePageFollowsTheFile(t *testing.T) {
	s := newTestServer(t)
	socket := s.dial()
	s.send(socket, `{"do":"start","run":1}`)
	s.expect(socket, `"news"`)

	s.must(os.Remove(s.file))
	s.expect(socket, `"fault":"open `)
	// The game of the last good revision goes on, and a new page gets that revision with the error.
	s.send(socket, `{"do":"use","run":1,"id":1}`)
	s.expect(socket, `nothing comes of \"use #1`)
	newcomer := s.dial()
	s.expect(newcomer, "worldspawn")
	s.expect(newcomer, `"fault":"open `)

	s.must(os.WriteFile(s.file, []byte("trigger_relay target=lost"), 0o600))
	s.expect(socket, "dangling-target")
	s.expect(socket, `{"isLoading":false,"fault":""}`)
	s.send(socket, `{"do":"save","run":1}`)
	s.send(socket, `{"do":"start","run":2}`)
	if got := s.expect(socket, `"run":`); !strings.HasPrefix(got, `{"run":2,`) {
		t.Errorf("the game of the old level has answered: %s", got)
	}
}
