package server

import (
	"fmt"
	"testing"
)

func TestAddresses(t *testing.T) {
	for text, want := range map[string]string{
		"8000": "{ 8000}", ":0": "{ 0}", "0.0.0.0": "{0.0.0.0 }",
		"[::1]:80": "{::1 80}", "::1": "{::1 }", "desk.test:81": "{desk.test 81}",
		"70000": "", "-1": "", "desk:http": "", "http://desk": "", "a b": "",
	} {
		if got, err := ParseAddress(text); (err != nil) != (want == "") || err == nil && fmt.Sprint(got) != want {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	open := Listener{host: "desk.test"}
	for host, want := range map[string]bool{"DESK.test:80": true, "192.0.2.1:80": true, "other.test": false, "": false} {
		if open.allowsHost(host) != want {
			t.Errorf("beyond loopback, %q should get %v", host, want)
		}
	}
}
