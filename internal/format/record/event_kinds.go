package record

// EventKind says what happened in an event. docs/events.md describes each kind.
type EventKind string

// The kinds of event that tell what has happened to an entity.
const (
	EventUse      EventKind = "use"
	EventMove     EventKind = "move"
	EventStop     EventKind = "stop"
	EventRemove   EventKind = "remove"
	EventMessage  EventKind = "message"
	EventSound    EventKind = "sound"
	EventSilence  EventKind = "silence"
	EventLight    EventKind = "light"
	EventSwap     EventKind = "swap"
	EventTeleport EventKind = "teleport"
	EventDamage   EventKind = "damage"
	EventKill     EventKind = "kill"
	EventGib      EventKind = "gib"
	EventWake     EventKind = "wake"
	EventArrive   EventKind = "arrive"
	EventShoot    EventKind = "shoot"
	EventLaunch   EventKind = "launch"
	EventImpact   EventKind = "impact"
	EventBolt     EventKind = "bolt"
	EventPickup   EventKind = "pickup"
	EventRespawn  EventKind = "respawn"
	EventSecret   EventKind = "secret"
	EventExit     EventKind = "exit"
	EventFinale   EventKind = "finale"
	EventOutput   EventKind = "output"
	EventInput    EventKind = "input"
	EventCall     EventKind = "call"
	EventPrint    EventKind = "print"
	EventSpawn    EventKind = "spawn"
	EventPlace    EventKind = "place"
	EventHide     EventKind = "hide"
	EventShow     EventKind = "show"
	EventState    EventKind = "state"
)

// The kinds of event that only a mod's code has.
const (
	EventLightStyle   EventKind = "lightstyle"
	EventIntermission EventKind = "intermission"
	EventCaption      EventKind = "caption"
	EventCamera       EventKind = "camera"
	EventMusic        EventKind = "music"
	EventAchievement  EventKind = "achievement"
	// These three are damage, kill and remove for what the game has spawned.
	EventWound   EventKind = "wound"
	EventDeath   EventKind = "death"
	EventDespawn EventKind = "despawn"
)

// The kinds of event that are written only as the cause of other events.
const (
	EventTouch    EventKind = "touch"
	EventBlock    EventKind = "block"
	EventDelay    EventKind = "delay"
	EventThink    EventKind = "think"
	EventScript   EventKind = "script"
	EventTelefrag EventKind = "telefrag"
	EventBlast    EventKind = "blast"
	EventFall     EventKind = "fall"
	EventDrown    EventKind = "drown"
	EventLava     EventKind = "lava"
	EventSlime    EventKind = "slime"
)

// The kinds of event from which a run can be drawn.
const (
	EventTrack EventKind = "track"
	EventEnd   EventKind = "end"
)
