// test_builtins tries every builtin when it is used. It expects the room of maps/tests.map: a floor at z 0, a wall at
// x 256, and a pool whose surface is at z 32 beyond y 128.

entity(vector at) spawn_body = {
	entity e = spawn();
	e.solid = SOLID_SLIDEBOX;
	setsize(e, '-16 -16 -24', '16 16 32');
	setorigin(e, at);
	return e;
};

void() test_numbers = {
	check(rint(2.5) == 3 && rint(-2.5) == -3 && floor(-1.5) == -2 && ceil(1.2) == 2 && fabs(-4) == 4, "rounding");
	check(vlen('3 4 0') == 5 && normalize('0 0 -9') == '0 0 -1' && normalize('0 0 0') == '0 0 0', "lengths");
	check(vectoyaw('1 1 5') == 45 && vectoyaw('100 -1 0') == 0 && vectoyaw('0 -1 0') == 270, "vectoyaw");
	check(vectoangles('0 1 1') == '45 90 0' && vectoangles('0 0 0') == '270 0 0', "vectoangles");
	makevectors('0 90 0');
	check(is_near(v_forward, '0 1 0') && is_near(v_right, '1 0 0') && is_near(v_up, '0 0 1'), "makevectors");
	makevectors('90 0 90');
	check(is_near(v_forward, '0 0 -1') && is_near(v_right, '-1 0 0') && is_near(v_up, '0 -1 0'), "pitch and roll");
	float chance = random();
	check(chance > 0 && chance < 1 && chance != random(), "random");
	check(ftos(-12) == "-12" && ftos(0.75) == "  0.8" && vtos('1 -20 300') == "'  1.0 -20.0 300.0'", "ftos and vtos");
};

void() test_cvars = {
	check(cvar("registered") == 1 && cvar("sv_maxspeed") == 320 && cvar("sv_gravity") == 800, "cvars at the start");
	cvar_set("temp1", "5");
	cvar_set("invented", "5");
	check(cvar("temp1") == 5 && cvar("invented") == 0, "cvar_set");
	parm1 = 0;
	setspawnparms(activator);
	check(parm1 == 100, "setspawnparms");
	check(!checkextension("DP_QC_ETOS") && !ex_finaleFinished() && !ex_walkpathtogoal(8, '0 0 0'), "no extension");
};

void() test_searches = {
	entity near = spawn_body('100 0 40'), far = spawn_body('200 0 40');
	near.netname = far.netname = "sought";
	check(near.absmin == '83 -17 15' && near.size == '32 32 56', "linking");
	check(find(world, netname, "sought") == near && find(near, netname, "sought") == far, "find");
	check(nextent(world) == activator && nextent(near) == far && checkclient() == activator, "nextent and checkclient");
	check(findradius('150 0 44', 50) == far && far.chain == near && !near.chain, "findradius");
	setmodel(near, "maps/crate.bsp");
	check(near.maxs == '32 32 32' && near.modelindex > 1 && near.model == "maps/crate.bsp", "setmodel");
	makestatic(near);
	remove(far);
	check(!find(world, netname, "sought"), "the freed are not found");
};

void() test_traces = {
	entity body = spawn_body('100 0 40');
	traceline('0 0 40', '400 0 40', TRACE_ALL, self);
	check(trace_ent == body && is_near(trace_endpos, '84 0 40') && trace_plane_normal == '-1 0 0', "a trace hits a box");
	traceline('0 0 40', '400 0 40', TRACE_BRUSHES, self);
	check(!trace_ent && fabs(trace_fraction - 0.64) < 0.01 && fabs(trace_plane_dist + 256) < 0.01, "it hits a wall");
	check(trace_inopen && !trace_inwater && !trace_startsolid, "it is in air");
	body.owner = self;
	traceline('0 0 40', '200 0 40', TRACE_ALL, self);
	check(trace_fraction == 1, "it passes what its entity owns");
	body.owner = world;
	traceline('0 200 64', '0 200 16', TRACE_ALL, self);
	check(trace_inopen && trace_inwater, "it enters water");
	traceline('0 0 -4', '0 0 -8', TRACE_ALL, self);
	check(trace_allsolid && trace_startsolid, "it is in the floor");
	check(pointcontents('0 0 8') == CONTENT_EMPTY && pointcontents('0 0 -8') == CONTENT_SOLID, "air and solid");
	check(pointcontents('0 200 8') == CONTENT_WATER, "water");

	setorigin(body, '200 0 90');
	makevectors('0 0 0');
	check(is_near(aim(self, 0), '1 0 0'), "aim with no victim");
	body.takedamage = DAMAGE_AIM;
	check(is_near(aim(self, 0), normalize(body.origin - self.origin)), "aim at a victim");
	remove(body);
};

void() test_steps = {
	entity tester = self;
	self = spawn_body('200 0 100');
	check(!walkmove(0, 8) && !checkbottom(self), "no step in the air");
	check(droptofloor() && is_near(self.origin, '200 0 24') && self.flags & FL_ONGROUND, "droptofloor");
	check(checkbottom(self) && walkmove(0, 32) && !walkmove(0, 32) && is_near(self.origin, '232 0 24'), "walkmove");
	self.ideal_yaw = 180;
	self.yaw_speed = 45;
	ChangeYaw();
	check(self.angles_y == 315, "ChangeYaw");
	self.yaw_speed = 360;
	self.goalentity = tester;
	movetogoal(16);
	check(is_near(self.origin, '216 0 24'), "movetogoal");
	self.enemy = tester;
	movetogoal(200);
	check(is_near(self.origin, '216 0 24'), "movetogoal near the goal");
	self.flags = FL_FLY;
	check(walkmove(180, 16) && is_near(self.origin, '200 0 32'), "a flier climbs");
	remove(self);
	self = tester;
};

// The test of these is in the events that they give.
void() test_output = {
	bprint("one ", "line");
	sprint(activator, " in pieces\n");
	sprint(self, "to nobody\n");
	dprint("for a developer\n");
	ex_bprint("from the ");
	ex_sprint(activator, "re-release\n");
	centerprint(activator, "mid", "\bscreen\b");
	ex_centerprint(activator, "$qc_key");
	entity blank = spawn();
	blank.frags = 3;
	eprint(blank);
	remove(blank);
	sound(self, 0, "vault/test.wav", 1, 1);
	ex_localsound(activator, "vault/local.wav");
	lightstyle(1, "az");
	lightstyle(1, "az");
	lightstyle(64, "a");

	// A figure of the status bar, and a turn of the view, whose bytes must not be taken for messages.
	WriteByte(MSG_ALL, 3);
	WriteByte(MSG_ALL, SVC_INTERMISSION);
	WriteLong(MSG_ALL, SVC_FOUNDSECRET);
	msg_entity = activator;
	WriteByte(MSG_ONE, 10);
	WriteAngle(MSG_ONE, 40);
	WriteShort(MSG_ONE, SVC_FOUNDSECRET);
	// A fog, of six bytes.
	WriteByte(MSG_ONE, 41);
	WriteCoord(MSG_ONE, SVC_FOUNDSECRET / 8);
	WriteLong(MSG_ONE, SVC_FOUNDSECRET);
	WriteByte(MSG_ONE, SVC_SETVIEW);
	WriteEntity(MSG_ONE, self);
	WriteByte(MSG_ALL, 32);
	WriteByte(MSG_ALL, 4);
	WriteByte(MSG_ALL, 4);
	WriteByte(MSG_ALL, 34);
	WriteChar(MSG_ALL, 'A');
	WriteString(MSG_ALL, " caption");
	WriteByte(MSG_ALL, 31);
	WriteString(MSG_ALL, "The end");
	WriteByte(MSG_ALL, 52);
	WriteString(MSG_ALL, "ACH_TESTED");

	// A message that only another engine knows.
	WriteByte(MSG_ALL, 49);
	WriteString(MSG_ALL, " 4 4");

	stuffcmd(activator, "changelevel never\n");
	localcmd("restart\nchange");
	localcmd("level first\n");
	changelevel("second");

	particle('0 0 0', '0 0 1', 1, 1);
	clientstat(32, 2, health);
	breakpoint();
	coredump();
	traceon();
	traceoff();
};

void() builtins_use = {
	test_numbers();
	test_cvars();
	test_searches();
	test_traces();
	test_steps();
	test_output();
	report_checks("builtins");
};

void() test_builtins = {
	check(precache_model2("maps/crate.bsp") == "maps/crate.bsp" && precache_file("a") == precache_file2("a"), "precaches");
	ambientsound(self.origin, precache_sound2("vault/test.wav"), 1, 1);
	self.use = builtins_use;
};

// test_body is a box that moves and meets others as its keys say. It counts its touches in frags, and shows its
// message at each.
void() body_touch = {
	self.frags += 1;
	if (self.message != "")
		centerprint(other, self.message);
};

void() body_soak = { self.waterlevel = 3; };

void() test_body = {
	vector low = self.mins, high = self.maxs;
	self.touch = body_touch;
	if (self.model == "")
		setsize(self, low, high);
	else
		setmodel(self, precache_model(self.model));
};

// The compilers turn the brushes of this class about its target.
void() rotate_test = { make_mover(); };
