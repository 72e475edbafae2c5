// The hound waits until it sees the player, is hurt or is used. Then it runs at the player and bites.

const float HOUND_STRIDE = 20, HOUND_REACH = 64, HOUND_BITE = 10;

void() hound_hunt;

float(entity prey) hound_sees = {
	if (!prey || prey.flags & FL_NOTARGET)
		return 0;
	makevectors(self.angles);
	if (normalize(prey.origin - self.origin) * v_forward < 0.3)
		return 0;
	traceline(eyes(self), eyes(prey), TRACE_BRUSHES, self);
	return trace_fraction == 1 && !(trace_inopen && trace_inwater);
};

void() hound_wait = [0, hound_wait] {
	if (!self.enemy && hound_sees(checkclient()))
		self.enemy = checkclient();
	if (!self.enemy)
		return;
	sound(self, 2, "vault/bark.wav", 1, 1);
	self.goalentity = self.enemy;
	self.think = hound_hunt;
};

void() hound_hunt = [1, hound_hunt] {
	vector way = self.enemy.origin - self.origin;
	if (self.enemy.health <= 0) {
		self.enemy = world;
		self.think = hound_wait;
	} else if (vlen(way) > HOUND_REACH) {
		movetogoal(HOUND_STRIDE);
	} else if (time >= self.ready_at) {
		self.ready_at = time + 0.5;
		T_Damage(self.enemy, self, self, HOUND_BITE);
	}
};

void() hound_use = {
	if (is_player(activator))
		self.enemy = activator;
};

void() hound_die = {
	self.solid = SOLID_NOT;
	self.nextthink = 0;
	self.frame = 2;
	killed_monsters += 1;
	WriteByte(MSG_ALL, SVC_KILLEDMONSTER);
	fire_target();
};

void() monster_hound = {
	total_monsters += 1;
	precache_sound("vault/bark.wav");
	self.health = 30 + 10 * cvar("skill");
	self.takedamage = DAMAGE_AIM;
	self.die = hound_die;
	self.use = hound_use;
	self.flags = FL_MONSTER;
	self.solid = SOLID_SLIDEBOX;
	self.movetype = MOVETYPE_STEP;
	self.view_ofs = '0 0 16';
	self.ideal_yaw = self.angles_y;
	self.yaw_speed = 45;
	self.think = hound_wait;
	self.nextthink = time + 0.2;
	setmodel(self, precache_model("progs/hound.mdl"));
	setsize(self, '-16 -16 -24', '16 16 32');
};
