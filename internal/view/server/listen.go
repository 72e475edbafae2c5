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

// The address at which a server listens by default. The port stays the same from run to run if it is free, so that an
// open page finds the server again.
const (
	loopback    = "127.0.0.1"
	defaultPort = "8642"
)

// Address is a host and a port, of which either may be empty.
type Address struct{ host, port string }

// ParseAddress parses HOST:PORT, or a host or a port alone.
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
	isNumber := a.host != "" && strings.Trim(a.host, "-0123456789") == ""
	isBadHost := notIP != nil && (isNumber || strings.ContainsAny(a.host, ":/ "))
	if isBadHost || a.port != "" && !isPort(a.port) {
		return a, errors.New("expected HOST:PORT or one of the two, such as 0.0.0.0:8000")
	}
	return a, nil
}

// Listener accepts a server's connections.
type Listener struct {
	net.Listener
	// URL is the address of the page.
	URL string
	// IsLocal is set if only this machine can reach the listener.
	IsLocal bool

	host string
}

// Listen opens a listener at the address. If the address has no port and the default port is taken, any free port
// serves.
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
		address := strings.TrimSuffix(net.JoinHostPort(host, a.port), ":")
		return nil, fmt.Errorf("cannot listen at %s: %w; --listen names another place", address, err)
	}
	at := socket.Addr().(*net.TCPAddr)
	if at.IP.IsUnspecified() {
		host = loopback
	}
	return &Listener{
		Listener: socket,
		URL:      "http://" + net.JoinHostPort(host, strconv.Itoa(at.Port)) + "/",
		IsLocal:  at.IP.IsLoopback(),
		host:     host,
	}, nil
}

// allowsHost reports whether a request's Host header names this server. The check stops DNS rebinding: another site
// can point a name of its own at this machine, and so read from the server, but no site can own a bare IP address.
func (l *Listener) allowsHost(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	if ip, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil {
		return ip.IsLoopback() || !l.IsLocal
	}
	return strings.EqualFold(host, "localhost") || strings.EqualFold(host, l.host)
}
