package server

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
)

// The place at which a server listens unless it is told another. The port stays the same
// from run to run if it can, so that an open page finds the server again.
const (
	loopback    = "127.0.0.1"
	defaultPort = "8642"
)

// Address is a host and a port, of which either may be empty.
type Address struct{ host, port string }

// ParseAddress reads HOST:PORT, or either by itself.
func ParseAddress(text string) (a Address, err error) {
	isPort := func(word string) bool {
		_, err := strconv.ParseUint(word, 10, 16)
		return err == nil
	}
	if isPort(text) {
		return Address{port: text}, nil
	}
	a.host, a.port, err = net.SplitHostPort(text)
	if err != nil {
		a.host = strings.Trim(text, "[]")
	}
	_, notIP := netip.ParseAddr(a.host)
	if a.port != "" && !isPort(a.port) || notIP != nil && (strings.ContainsAny(a.host, ":/ ") || a.host != "" && strings.Trim(a.host, "-0123456789") == "") {
		return a, errors.New("expected HOST:PORT or one of the two, such as 0.0.0.0:8000")
	}
	return a, nil
}

// Listener takes a server's connections.
type Listener struct {
	net.Listener
	// URL is the page's.
	URL string
	// IsLocal tells that only this machine can reach it.
	IsLocal bool

	host string
}

// Listen opens the address.
func (a Address) Listen() (*Listener, error) {
	host := cmp.Or(a.host, loopback)
	socket, err := net.Listen("tcp", net.JoinHostPort(host, cmp.Or(a.port, defaultPort)))
	if err != nil && a.port == "" {
		socket, err = net.Listen("tcp", net.JoinHostPort(host, "0"))
	}
	if fault, ok := errors.AsType[*net.OpError](err); ok {
		err = fault.Err
	}
	if err != nil {
		return nil, fmt.Errorf("cannot listen at %s: %w; --listen names another place", strings.TrimSuffix(net.JoinHostPort(host, a.port), ":"), err)
	}
	at := socket.Addr().(*net.TCPAddr)
	if at.IP.IsUnspecified() {
		host = loopback
	}
	return &Listener{socket, "http://" + net.JoinHostPort(host, strconv.Itoa(at.Port)) + "/", at.IP.IsLoopback(), host}, nil
}

// allowsHost reports whether a request's Host is a name of this server. Another site can
// point a name of its own at this machine, and so read from it, but it cannot own a bare address.
func (l *Listener) allowsHost(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	if ip, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil {
		return ip.IsLoopback() || !l.IsLocal
	}
	return strings.EqualFold(host, "localhost") || strings.EqualFold(host, l.host)
}
