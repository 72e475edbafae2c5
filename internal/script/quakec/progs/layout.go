package progs

// This file has the places of the globals and fields that every game shares with the engine.

// MaxParameters is the most parameters that a call passes.
const MaxParameters = 8

// The offsets of the engine's globals. Each parameter, and the return value, has three words.
const (
	GlobalReturn     = 1
	GlobalParameters = 4

	GlobalSelf           = 28
	GlobalOther          = 29
	GlobalTime           = 31
	GlobalFrameTime      = 32
	GlobalForceRetouch   = 33
	GlobalMapName        = 34
	GlobalDeathmatch     = 35
	GlobalCoop           = 36
	GlobalServerFlags    = 38
	GlobalTotalSecrets   = 39
	GlobalTotalMonsters  = 40
	GlobalFoundSecrets   = 41
	GlobalKilledMonsters = 42
	// GlobalSpawnParms is the first of the SpawnParms numbers that a player takes from level to level.
	GlobalSpawnParms = 43
	SpawnParms       = 16

	GlobalForward = 59
	GlobalUp      = 62
	GlobalRight   = 65

	GlobalTraceAllSolid    = 68
	GlobalTraceStartSolid  = 69
	GlobalTraceFraction    = 70
	GlobalTraceEndPos      = 71
	GlobalTracePlaneNormal = 74
	GlobalTracePlaneDist   = 77
	GlobalTraceEntity      = 78
	GlobalTraceInOpen      = 79
	GlobalTraceInWater     = 80
	GlobalMessageEntity    = 81

	GlobalStartFrame        = 83
	GlobalPlayerPreThink    = 84
	GlobalPlayerPostThink   = 85
	GlobalClientConnect     = 87
	GlobalPutClientInServer = 88
	GlobalSetNewParms       = 90

	// EngineGlobals is the number of words that those and the unused globals between them take.
	EngineGlobals = 92
)

// The offsets of the engine's fields.
const (
	FieldModelIndex   = 0
	FieldAbsMin       = 1
	FieldAbsMax       = 4
	FieldLocalTime    = 7
	FieldMoveType     = 8
	FieldSolid        = 9
	FieldOrigin       = 10
	FieldOldOrigin    = 13
	FieldVelocity     = 16
	FieldAngles       = 19
	FieldAVelocity    = 22
	FieldPunchAngle   = 25
	FieldClassName    = 28
	FieldModel        = 29
	FieldFrame        = 30
	FieldSkin         = 31
	FieldMins         = 33
	FieldMaxs         = 36
	FieldSize         = 39
	FieldTouch        = 42
	FieldUse          = 43
	FieldThink        = 44
	FieldBlocked      = 45
	FieldNextThink    = 46
	FieldGroundEntity = 47
	FieldHealth       = 48
	FieldWeapon       = 50
	// FieldAmmo is the first of four: shells, nails, rockets and cells.
	FieldAmmo         = 54
	FieldItems        = 58
	FieldTakeDamage   = 59
	FieldChain        = 60
	FieldViewOffset   = 62
	FieldAttackButton = 65
	FieldJumpButton   = 67
	FieldImpulse      = 68
	FieldFixAngle     = 69
	FieldViewAngle    = 70
	FieldNetName      = 74
	FieldEnemy        = 75
	FieldFlags        = 76
	FieldColormap     = 77
	FieldTeam         = 78
	FieldTeleportTime = 80
	FieldArmorType    = 81
	FieldArmorValue   = 82
	FieldWaterLevel   = 83
	FieldWaterType    = 84
	FieldIdealYaw     = 85
	FieldYawSpeed     = 86
	FieldGoalEntity   = 88
	FieldSpawnFlags   = 89
	FieldTarget       = 90
	FieldTargetName   = 91
	FieldOwner        = 95
	FieldMoveDir      = 96

	// EngineFields is the number of words that those and the other fields of every game take.
	EngineFields = 105
)
