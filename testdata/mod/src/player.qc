// The player.

// jump_held is set until the jump key has been let go.
.float jump_held;

void() SetNewParms = { parm1 = 100; };
void() SetChangeParms = { parm1 = self.health; };
void() ClientConnect = { bprint(self.netname, " enters ", mapname, "\n"); };
void() ClientDisconnect = {};
void() ClientKill = {};

void() info_player_start = {};

void() player_die = {
	self.solid = SOLID_NOT;
	self.movetype = MOVETYPE_TOSS;
	self.view_ofs = '0 0 -8';
	sprint(self, "You have died\n");
};

void() PutClientInServer = {
	entity start = find(world, classname, "info_player_start");
	if (!start)
		error("the level has no info_player_start");
	self.classname = "player";
	self.health = parm1;
	self.takedamage = DAMAGE_AIM;
	self.die = player_die;
	self.flags = FL_CLIENT;
	self.solid = SOLID_SLIDEBOX;
	self.movetype = MOVETYPE_WALK;
	self.items = self.weapon = IT_SHOTGUN;
	self.view_ofs = '0 0 22';
	self.angles = start.angles;
	self.fixangle = 1;
	// The key that has started the level must not fire a shot.
	self.ready_at = time + 0.05;
	setsize(self, '-16 -16 -24', '16 16 32');
	setorigin(self, start.origin + '0 0 1');
};

void() PlayerPreThink = {
	if (self.health > 0 && self.button2 && !self.jump_held && self.flags & FL_ONGROUND) {
		self.flags -= FL_ONGROUND;
		self.velocity_z += 270;
	}
	self.jump_held = self.button2;
};

// Impulse 1 picks the pistol, and impulse 2 the launcher.
void() PlayerPostThink = {
	if (self.health <= 0 || self.movetype == MOVETYPE_NONE)
		return;
	if (self.watertype == CONTENT_LAVA)
		T_Damage(self, world, world, 50 * frametime);
	if (self.impulse == 1)
		self.weapon = IT_SHOTGUN;
	if (self.impulse == 2 && self.items & IT_ROCKET_LAUNCHER)
		self.weapon = IT_ROCKET_LAUNCHER;
	self.impulse = 0;
	if (!self.button0 || time < self.ready_at)
		return;
	if (self.weapon == IT_SHOTGUN)
		fire_pistol();
	else if (self.ammo_rockets > 0)
		fire_rocket();
};
