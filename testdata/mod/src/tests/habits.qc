// Classes on which the linter tries a game's habits. With the cvar temp1 they have quirks like those of id's game.

.string killtarget;
.float count, lives;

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

void() path_corner = {};

// A train jumps from corner to corner.
void() train_jump = {
	entity corner = find(world, targetname, self.target);
	if (corner)
		setorigin(self, corner.origin - self.mins);
	self.target = corner.target;
	self.think = train_jump;
	if (self.target != "")
		self.nextthink = self.ltime + 0.1;
	else if (cvar("temp1"))
		objerror("a train has lost its way");
};

void() func_train = {
	make_mover();
	self.use = train_jump;
};

void() chest_touch = {
	other.lock = self.lock;
	other.items |= self.items;
	remove(self);
};

// A chest gives the key that its lock names, and its items.
void() test_chest = {
	self.solid = SOLID_TRIGGER;
	self.touch = chest_touch;
};
