package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"

	"mappipe/internal/view/page"
)

const (
	// maxClients is how many pages may be open, each with its game.
	maxClients = 8
	// maxRequestBytes is the size limit of an HTTP request's header, and of a message on the socket.
	maxRequestBytes = 32 << 10
	// clientTimeout is how long a browser may take over any one read, write or ping.
	clientTimeout = time.Minute
)

// Serve answers requests until the context ends.
func (s *Server) Serve(ctx context.Context, l *Listener) error {
	ctx, stop := context.WithCancel(ctx)
	var others sync.WaitGroup
	defer others.Wait()
	defer stop()
	server := &http.Server{
		Handler:           checkRequests(l, s.routes()),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ErrorLog:          log.New(io.Discard, "", 0),
		MaxHeaderBytes:    maxRequestBytes,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       clientTimeout,
		WriteTimeout:      clientTimeout,
		IdleTimeout:       clientTimeout,
	}
	others.Go(func() { s.reloadLoop(ctx) })
	context.AfterFunc(ctx, func() { _ = server.Close() }) // server.Serve reports any failure
	if err := server.Serve(l); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// checkRequests lets through only the requests that the server's own page, or a browser's address bar, could make.
func checkRequests(l *Listener, routes http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		stated := r.Header.Get("Origin")
		origin, err := url.Parse(stated)
		switch {
		case !l.allowsHost(r.Host):
			http.Error(w, "mapview does not answer to this host name; --listen gives it one", http.StatusForbidden)
		case stated != "" && (err != nil || !strings.EqualFold(origin.Host, r.Host)):
			http.Error(w, "mapview answers only its own page", http.StatusForbidden)
		case r.ContentLength != 0:
			w.Header().Set("Connection", "close")
			http.Error(w, "mapview takes no request with a body", http.StatusRequestEntityTooLarge)
		default:
			routes.ServeHTTP(w, r)
		}
	})
}

func (s *Server) routes() http.Handler {
	routes := http.NewServeMux()
	page := page.NewTemplate(true)
	slots := make(chan struct{}, maxClients)
	routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Security-Policy", page.Policy+"; frame-ancestors 'none'")
		_ = page.Write(w, nil) // an error only means that the browser has gone
	})
	routes.HandleFunc("GET /socket", func(w http.ResponseWriter, r *http.Request) {
		socket, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		defer func() { _ = socket.CloseNow() }() // the socket may be closed already
		socket.SetReadLimit(maxRequestBytes)
		select {
		case slots <- struct{}{}:
			defer func() { <-slots }()
			err = s.serveClient(r.Context(), socket)
		default:
			// A page cannot read the HTTP status of a refused WebSocket, but it can read the reason for a close.
			reason := fmt.Sprintf("%d pages are open already, which is the limit. Close one.", maxClients)
			_ = socket.Close(websocket.StatusTryAgainLater, reason)
		}
		if errors.Is(err, errBadRequest) {
			_ = socket.Close(websocket.StatusPolicyViolation, errBadRequest.Error())
		}
	})
	return routes
}
