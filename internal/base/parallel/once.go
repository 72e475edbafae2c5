package parallel

import "sync"

// Once makes the value for each key once, when it is first asked for. Goroutines can share it. The zero Once is empty.
type Once[Key comparable, Value any] struct{ makers sync.Map }

// Get returns what create has returned for a key. Only the first caller's create is called, and the others wait for it.
func (o *Once[Key, Value]) Get(key Key, create func() (Value, error)) (Value, error) {
	maker, _ := o.makers.LoadOrStore(key, sync.OnceValues(create))
	return maker.(func() (Value, error))()
}
