package mod

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/script/quakec"
	"mappipe/internal/script/quakec/progs"
	"mappipe/internal/sim"
)

// This file gives the machine the fields that the engine keeps.

// The offsets of the engine's floats and entities, of its vectors, of the fields that it keeps only for the player, and
// of the fields that the machine keeps but whose changes matter here.
var (
	engineWords = []int{
		progs.FieldLocalTime, progs.FieldMoveType, progs.FieldSolid, progs.FieldNextThink, progs.FieldGroundEntity,
		progs.FieldHealth, progs.FieldFlags, progs.FieldIdealYaw, progs.FieldYawSpeed, progs.FieldGoalEntity,
		progs.FieldOwner,
	}
	engineVectors = []int{
		progs.FieldAbsMin, progs.FieldAbsMax, progs.FieldOrigin, progs.FieldVelocity, progs.FieldAngles,
		progs.FieldAVelocity, progs.FieldMins, progs.FieldMaxs,
	}
	playerWords   = []int{progs.FieldTeleportTime, progs.FieldWaterLevel, progs.FieldWaterType}
	playerVectors = []int{progs.FieldOldOrigin, progs.FieldPunchAngle, progs.FieldViewOffset, progs.FieldMoveDir}
	watchedWords  = []int{
		progs.FieldModelIndex, progs.FieldModel, progs.FieldClassName, progs.FieldTargetName, progs.FieldEnemy,
		progs.FieldWaterLevel, progs.FieldWaterType, progs.FieldTakeDamage,
	}
)

// hostedFields lists the fields that the machine leaves to the game. The offset of gravity may be 0, for none.
func hostedFields(gravity int) (fields []quakec.Field) {
	add := func(offsets []int, like quakec.Field) {
		for _, offset := range offsets {
			like.Offset = offset
			fields = append(fields, like)
		}
	}
	const throughPlayer = int(sim.Player) + 1
	add(engineWords, quakec.Field{Words: 1})
	add(engineVectors, quakec.Field{Words: 3})
	add(playerWords, quakec.Field{Words: 1, Entities: throughPlayer})
	add(playerVectors, quakec.Field{Words: 3, Entities: throughPlayer})
	add(watchedWords, quakec.Field{Words: 1, IsWatched: true})
	if gravity != 0 {
		add([]int{gravity}, quakec.Field{Words: 1})
	}
	return fields
}

// vectorStarts has, for each word of the engine's vectors, the offset of its vector.
var vectorStarts = func() (starts [progs.EngineFields]int) {
	for _, offsets := range [][]int{engineVectors, playerVectors} {
		for _, start := range offsets {
			copy(starts[start:], []int{start, start, start})
		}
	}
	return starts
}()

// vectorOf returns where the engine keeps a vector of an entity, or nil. It leaves out absmin and absmax.
func (h *host) vectorOf(e *sim.Entity, field int) *geom.Vec {
	switch field {
	case progs.FieldOrigin:
		return &e.Origin
	case progs.FieldVelocity:
		return &e.Velocity
	case progs.FieldAngles:
		return &e.Angles
	case progs.FieldAVelocity:
		return &e.AVelocity
	case progs.FieldMins:
		return &e.Box.Min
	case progs.FieldMaxs:
		return &e.Box.Max
	}
	switch c := &h.w.Client; {
	case !e.IsPlayer():
	case field == progs.FieldOldOrigin:
		return &c.OldOrigin
	case field == progs.FieldPunchAngle:
		return &c.PunchAngle
	case field == progs.FieldViewOffset:
		return &c.ViewOffset
	case field == progs.FieldMoveDir:
		return &c.WaterJumpVelocity
	}
	return nil
}

// Load implements [quakec.Host].
func (h *host) Load(entity, field int) quakec.Word {
	e := h.w.At(sim.Ref(entity))
	switch field {
	case progs.FieldFlags:
		return quakec.FloatWord(float32(int32(e.Flags)))
	case progs.FieldHealth:
		return word(e.Health)
	case progs.FieldMoveType:
		return quakec.FloatWord(float32(e.MoveType))
	case progs.FieldSolid:
		return quakec.FloatWord(float32(e.Solid))
	case progs.FieldNextThink:
		return quakec.FloatWord(e.NextThink)
	case progs.FieldLocalTime:
		return quakec.FloatWord(e.LocalTime)
	case progs.FieldOwner:
		return quakec.Word(e.Owner)
	case progs.FieldGroundEntity:
		return quakec.Word(e.GroundEntity)
	case progs.FieldGoalEntity:
		return quakec.Word(e.GoalEntity)
	case progs.FieldIdealYaw:
		return word(e.IdealYaw)
	case progs.FieldYawSpeed:
		return word(e.YawSpeed)
	}
	return h.loadRare(e, field)
}

// loadRare is [host.Load] for gravity, the parts of vectors, and the player's own fields.
func (h *host) loadRare(e *sim.Entity, field int) quakec.Word {
	if field == h.gravityField {
		return quakec.FloatWord(e.Gravity)
	}
	start := vectorStarts[field]
	if v := h.vectorOf(e, start); v != nil {
		return word(v[field-start])
	}
	switch c := &h.w.Client; {
	case start == progs.FieldAbsMin:
		return word(e.LinkedBox().Min[field-start])
	case start == progs.FieldAbsMax:
		return word(e.LinkedBox().Max[field-start])
	case !e.IsPlayer():
		return h.m.OwnField(int(e.Ref), field)
	case field == progs.FieldTeleportTime:
		return word(c.TeleportTime)
	case field == progs.FieldWaterLevel:
		return word(float64(c.WaterLevel))
	default:
		return contentsWord(c.WaterType)
	}
}

// LoadVector implements [quakec.Host].
func (h *host) LoadVector(entity, field int) quakec.Vector {
	if v := h.vectorOf(h.w.At(sim.Ref(entity)), field); v != nil {
		return quakec.Vector{word(v[0]), word(v[1]), word(v[2])}
	}
	return h.m.FieldVector(entity, field)
}

// Store implements [quakec.Host].
func (h *host) Store(entity, field int, value quakec.Word) {
	g := (*Game)(h)
	e := g.w.At(sim.Ref(entity))
	switch field {
	case progs.FieldNextThink:
		e.NextThink = float32(finite(value))
		g.w.Wake(e)
	case progs.FieldLocalTime:
		e.LocalTime = float32(finite(value))
		g.w.Wake(e)
	case progs.FieldFlags:
		e.Flags = sim.Flags(value.Int())
		g.w.Wake(e)
	case progs.FieldHealth:
		g.setHealth(e, finite(value))
	case progs.FieldMoveType:
		g.setMotion(e, sim.MoveType(small(value)), e.Velocity)
	case progs.FieldSolid:
		g.w.SetKind(e, e.MoveType, sim.Solid(small(value)))
	case progs.FieldOwner:
		e.Owner = sim.Ref(value)
	case progs.FieldGroundEntity:
		e.GroundEntity = sim.Ref(value)
	case progs.FieldGoalEntity:
		e.GoalEntity = sim.Ref(value)
	case progs.FieldIdealYaw:
		e.IdealYaw = finite(value)
	case progs.FieldYawSpeed:
		e.YawSpeed = finite(value)
	case progs.FieldModelIndex, progs.FieldModel:
		g.setLooks(e, field, value)
	case progs.FieldClassName, progs.FieldTargetName:
		g.setName(e, field, value)
	case progs.FieldEnemy:
		g.setEnemy(e, value)
	case progs.FieldTakeDamage:
		g.setTakeDamage(e, value)
	default:
		h.storeRare(e, field, value)
	}
}

// storeRare is [host.Store] for gravity, the parts of vectors, and the player's own fields.
func (h *host) storeRare(e *sim.Entity, field int, value quakec.Word) {
	if field == h.gravityField {
		e.Gravity = float32(finite(value))
		return
	}
	start := vectorStarts[field]
	box := e.LinkedBox()
	c := &h.w.Client
	switch v := h.vectorOf(e, start); {
	case v != nil:
		changed := *v
		changed[field-start] = finite(value)
		h.setVector(e, v, changed)
	case start == progs.FieldAbsMin:
		box.Min[field-start] = finite(value)
		h.w.SetLinkedBox(e, box)
	case start == progs.FieldAbsMax:
		box.Max[field-start] = finite(value)
		h.w.SetLinkedBox(e, box)
	case !e.IsPlayer():
		if h.m.OwnField(int(e.Ref), field) != value {
			h.m.SetOwnField(int(e.Ref), field, value)
			h.w.RetestLiquid(e)
		}
	case field == progs.FieldTeleportTime:
		c.TeleportTime = finite(value)
	case field == progs.FieldWaterLevel:
		c.WaterLevel = int(finite(value))
	default:
		c.WaterType = contentsOf(value)
	}
}

// StoreVector implements [quakec.Host].
func (h *host) StoreVector(entity, field int, value quakec.Vector) {
	e := h.w.At(sim.Ref(entity))
	if v := h.vectorOf(e, field); v != nil {
		h.setVector(e, v, finiteVec(value))
	} else {
		h.m.SetFieldVector(entity, field, value)
	}
}

// setVector sets one of the vectors that [host.vectorOf] returns.
func (h *host) setVector(e *sim.Entity, v *geom.Vec, value geom.Vec) {
	if v == &e.Velocity {
		(*Game)(h).setMotion(e, e.MoveType, value)
		return
	}
	if v == &e.Origin {
		h.w.RetestLiquid(e)
	}
	*v = value
	h.w.Wake(e)
	h.w.MarkDirty(e)
}
