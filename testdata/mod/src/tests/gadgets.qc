// Classes that the solver has to learn by trying. None is named or keyed as another game's is.

.float strength;

// A ladder carries a player who faces along its angle: while he holds the jump key, or with a style while he looks up.
void() ladder_touch = {
	makevectors(self.angles);
	vector facing = v_forward;
	makevectors(other.v_angle);
	if (!is_player(other) || v_forward * facing <= 0)
		return;
	other.velocity = other.velocity * 0.9;
	other.velocity_z = 0;
	if ((self.style && other.v_angle_x < -30) || (!self.style && other.button2)) {
		other.flags -= other.flags & FL_ONGROUND;
		other.velocity_z = 160;
	}
};

void() test_ladder = { make_trigger(ladder_touch); };

void() updraught_touch = {
	other.flags -= other.flags & FL_ONGROUND;
	if (other.velocity_z < 300)
		other.velocity_z += 30;
};

void() test_updraught = { make_trigger(updraught_touch); };

void() lightness_touch = { other.gravity = self.strength; };

void() test_lightness = { make_trigger(lightness_touch); };

void() embers_touch = { T_Damage(other, self, self, self.strength); };

void() test_embers = { make_trigger(embers_touch); };

// A screen is hidden far from the level by one use, and brought back by the next.
void() screen_use = {
	self.opened = !self.opened;
	setorigin(self, self.opened * '0 0 9000');
};

void() test_screen = {
	make_mover();
	self.use = screen_use;
	if (self.style)
		screen_use();
};

void() crate_break = {
	fire_target();
	remove(self);
};

void() test_crate = {
	make_mover();
	self.takedamage = DAMAGE_AIM;
	self.die = crate_break;
};

// A hoist goes up by its travel when the player is over it, and comes back.
void() hoist_home = {
	self.velocity = '0 0 0';
	setorigin(self, self.oldorigin);
	self.opened = 0;
};

void() hoist_return = {
	self.velocity = self.travel * (-1 / self.duration);
	self.think = hoist_home;
	self.nextthink = self.ltime + self.duration;
};

void() hoist_rest = {
	self.velocity = '0 0 0';
	self.think = hoist_return;
	self.nextthink = self.ltime + 2;
};

void() hoist_field_touch = {
	entity hoist = self.enemy;
	if (!is_player(other) || hoist.opened)
		return;
	hoist.opened = 1;
	hoist.velocity = hoist.travel * (1 / hoist.duration);
	hoist.think = hoist_rest;
	hoist.nextthink = hoist.ltime + hoist.duration;
};

void() test_hoist = {
	make_mover();
	entity field = spawn();
	field.enemy = self;
	field.solid = SOLID_TRIGGER;
	field.touch = hoist_field_touch;
	setsize(field, self.mins + '24 24 0', self.maxs + '-24 -24 32');
};

// A scene holds the player for its duration, and then fires its target.
void() scene_end = {
	self.enemy.movetype = MOVETYPE_WALK;
	setorigin(self.enemy, self.oldorigin);
	activator = self.enemy;
	fire_target();
	remove(self);
};

void() scene_touch = {
	if (!is_player(other) || self.enemy)
		return;
	self.enemy = other;
	self.oldorigin = other.origin;
	other.movetype = MOVETYPE_NONE;
	other.velocity = '0 0 0';
	setorigin(other, other.origin + '0 0 200');
	self.think = scene_end;
	self.nextthink = time + self.duration;
};

void() test_scene = { make_trigger(scene_touch); };

// A kennel lets out a hound that has no place in the map. With a style, the hound leaves a key.
void() stray_die = {
	hound_die();
	entity stray = self;
	if (stray.style) {
		self = spawn();
		self.origin = stray.origin;
		self.classname = "item_key1";
		self.items = IT_KEY1;
		setmodel(self, "progs/rocket.mdl");
		setsize(self, '-16 -16 -24', '16 16 32');
		item_settle();
		self = stray;
	}
};

void() kennel_use = {
	entity kennel = self;
	self = spawn();
	self.classname = "monster_hound";
	self.target = kennel.target;
	self.style = kennel.style;
	self.health = 30;
	self.takedamage = DAMAGE_AIM;
	self.die = stray_die;
	self.flags = FL_MONSTER;
	self.solid = SOLID_SLIDEBOX;
	self.movetype = MOVETYPE_STEP;
	setmodel(self, "progs/rocket.mdl");
	setsize(self, '-16 -16 -24', '16 16 32');
	setorigin(self, kennel.origin);
	self = kennel;
	remove(self);
};

void() test_kennel = { self.use = kennel_use; };

// A signpost gives the teleporter that it targets the destination in its message.
void() signpost_use = {
	entity teleporter = find(world, targetname, self.target);
	teleporter.target = self.message;
};

void() test_signpost = { self.use = signpost_use; };

void() ending_use = { WriteByte(MSG_ALL, SVC_INTERMISSION); };

void() test_ending = { self.use = ending_use; };

// A sentry hurts the player from anywhere, as a monster, and stands still for its wait before it fires its target.
void() sentry_think = {
	self.nextthink = time + 0.1;
	self.frame = (self.frame + 1) & 7;
	if (self.strength)
		T_Damage(find(world, classname, "player"), self, self, self.strength);
	if (self.ready_at && time >= self.ready_at) {
		self.ready_at = 0;
		fire_target();
	}
};

void() test_sentry = {
	self.flags = FL_MONSTER;
	self.health = 30;
	if (self.wait)
		self.ready_at = time + self.wait + 0.25;
	self.think = sentry_think;
	self.nextthink = time + 2;
};

// A token gives the key that its lock names.
void() test_token = { make_trigger(chest_touch); };

// A trapdoor thinks all the time, and is removed a second after the player has stepped on it.
void() trapdoor_think = {
	self.nextthink = self.ltime + 0.1;
	if (self.opened && time > self.ready_at)
		remove(self);
};

void() trapdoor_touch = {
	if (!is_player(other) || self.opened)
		return;
	self.opened = 1;
	self.ready_at = time + 1;
};

void() test_trapdoor = {
	make_mover();
	self.touch = trapdoor_touch;
	self.think = trapdoor_think;
	self.nextthink = self.ltime + 0.1;
};
