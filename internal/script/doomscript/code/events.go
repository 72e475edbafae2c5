package code

import "strings"

// Event is a function that the host provides to scripts.
type Event struct {
	Name       string
	Index      int // in [Program.Events]
	Result     Type
	Parameters []Type
	// OnSys and OnEntity tell what the event can be called on. Both are false if the host lacks the event.
	OnSys, OnEntity bool
}

// IsUnimplemented reports whether a script has declared the event but the host lacks it.
func (e *Event) IsUnimplemented() bool { return !e.OnSys && !e.OnEntity }

// AcceptsNull reports whether the event takes a null entity as an argument. Passing null to any other event ends
// the thread.
func (e *Event) AcceptsNull() bool { return e.Name == "distanceTo" || e.Name == "touches" }

// The events' signatures are Doom 3's, odd capitals included, so that Doom 3's own declarations are accepted. A
// script cannot declare a name that an event has, so adding an event here could break a script that works.
const (
	sysEvents = `
		void print(string); void println(string); void warning(string); void error(string); void assert(float)
		void pause(); void waitFor(entity); void waitForThread(float)
		void threadname(string); void terminate(float); void killthread(string)
		void onSignal(float, entity, string); void clearSignalThread(float, entity)
		float getTime(); float getFrameTime(); float getTicsPerSecond()
		void trigger(entity); entity getEntity(string)
		void setSpawnArg(string, string); void copySpawnArgs(entity); entity spawn(string)
		float random(float); float sin(float); float cos(float); float sqrt(float)
		float vecLength(vector); vector vecNormalize(vector)
		float DotProduct(vector, vector); vector CrossProduct(vector, vector)
		vector angToForward(vector); vector angToRight(vector); vector angToUp(vector); vector VecToAngles(vector)
		float strLength(string); string strLeft(string, float); string strRight(string, float); string strSkip(string, float)
		string strMid(string, float, float); float strToFloat(string)`
	sharedEvents = `void wait(float); void waitFrame()`
	entityEvents = `
		string getName(); void setName(string)
		string getKey(string); float getFloatKey(string); float getIntKey(string)
		vector getVectorKey(string); entity getEntityKey(string)
		void setKey(string, string); string getNextKey(string, string)
		vector getOrigin(); void setOrigin(vector); vector getWorldOrigin(); void setWorldOrigin(vector)
		vector getAngles(); void setAngles(vector); vector getMins(); vector getMaxs(); vector getSize()
		float distanceTo(entity); float distanceToPoint(vector); float touches(entity)
		void hide(); void show(); float isHidden(); void remove()
		void activate(entity); void activateTargets(entity); float numTargets(); entity getTarget(float)
		void clearSignal(float); float hasFunction(string); void callFunction(string)
		void time(float); void speed(float); void accelTime(float); void decelTime(float)
		void moveToPos(vector); void moveTo(entity); void move(float, float); void stopMoving(); float isMoving()
		void open(); void close(); float isOpen(); void On(); void Off(); void enable(); void disable()`
)

// HostEvents returns the events that every program starts with.
func HostEvents() (events []*Event) {
	add := func(table string, onSys, onEntity bool) {
		for signature := range strings.FieldsFuncSeq(table, func(r rune) bool { return r == ';' || r == '\n' }) {
			words := strings.FieldsFunc(signature, func(r rune) bool { return strings.ContainsRune("\t (,)", r) })
			e := &Event{Name: words[1], Index: len(events), OnSys: onSys, OnEntity: onEntity}
			e.Result, _ = BuiltIn(words[0])
			for _, word := range words[2:] {
				parameter, _ := BuiltIn(word)
				e.Parameters = append(e.Parameters, parameter)
			}
			events = append(events, e)
		}
	}
	add(sysEvents, true, false)
	add(sharedEvents, true, true)
	add(entityEvents, false, true)
	return events
}

// Signature formats a function's result type, name and parameter types as a declaration.
func Signature(result Type, name string, parameters []Type) string {
	var list []string
	for _, parameter := range parameters {
		list = append(list, parameter.String())
	}
	return result.String() + " " + name + "(" + strings.Join(list, ", ") + ")"
}

func (e *Event) String() string { return Signature(e.Result, e.Name, e.Parameters) }
