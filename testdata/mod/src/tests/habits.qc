// Classes on which the linter tries a game's habits. With the cvar temp1 they have quirks like those of id's game.

.string killtarget;
.float count, lives, wait;

void() kill_target = {
	entity e;
	if (self.killtarget != "")
		for (e = find(world, targetname, self.killtarget); e; e = find(e, targetname, self.killtarget))
			remove(e);
};

void() relay_use = {
	// Without the quirks, a relay that is firing already lets the loop end.
	if (self.opened && !cvar("temp1"))
		return;
	self.opened = 1;
	kill_target();
	if (self.killtarget == "" || !cvar("temp1"))
		fire_target();
	self.opened = 0;
};

void() trigger_relay = { self.use = relay_use; };

void() counter_use = {
	self.count -= 1;
	if (self.count == 0)
		fire_target();
};

void() trigger_counter = { self.use = counter_use; };

void() soldier_die = {
	if (self.target != "" || !cvar("temp1"))
		kill_target();
	fire_target();
	self.lives -= 1;
	if (self.lives <= 0)
		return;
	self.health = 30;
	self.takedamage = DAMAGE_AIM;
};

// A soldier stands still, and can be killed once for each of his lives.
void() monster_army = {
	self.health = 30;
	self.takedamage = DAMAGE_AIM;
	self.die = soldier_die;
};

// is_left_out removes an entity that is only for co-op.
float() is_left_out = {
	const float COOP_ONLY = 4096;
	if (self.spawnflags & COOP_ONLY)
		remove(self);
	return self.spawnflags & COOP_ONLY;
};

void() path_corner = { is_left_out(); };

// A train jumps from corner to corner.
void() train_jump = {
	entity corner = find(world, targetname, self.target);
	if (corner)
		setorigin(self, corner.origin - self.mins);
	self.target = corner.target;
	self.think = train_jump;
	if (self.target != "")
		self.nextthink = self.ltime + 0.1;
	else if (cvar("temp1") && (!corner || corner.wait >= 0))
		objerror("a train has lost its way");
};

void() func_train = {
	if (is_left_out())
		return;
	make_mover();
	self.use = train_jump;
};

void() chest_touch = {
	other.lock = self.lock;
	other.items |= self.items;
	remove(self);
};

void() chest_appear = {
	self.solid = SOLID_TRIGGER;
	self.touch = chest_touch;
};

// A chest gives the key that its lock names, and its items. With a name, it appears only when it is fired.
void() test_chest = {
	if (is_left_out())
		return;
	if (self.targetname != "")
		self.use = chest_appear;
	else
		chest_appear();
};

// The silver key of this game is an item, and the gold key a chest.
void() item_key2 = {
	self.items = IT_KEY2;
	test_chest();
};
