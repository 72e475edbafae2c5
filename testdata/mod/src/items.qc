// Things to pick up.

void() item_touch = {
	if (!is_player(other))
		return;
	other.items |= self.items;
	other.ammo_rockets += self.ammo_rockets;
	sprint(other, "You have the ", self.netname, "\n");
	sound(other, 3, "vault/pickup.wav", 1, 1);
	self.solid = SOLID_NOT;
	self.model = "";
	activator = other;
	fire_target();
};

// An item waits for the doors and lifts that it may lie on.
void() item_settle = {
	self.solid = SOLID_TRIGGER;
	self.movetype = MOVETYPE_TOSS;
	self.flags = FL_ITEM;
	self.touch = item_touch;
	if (!droptofloor())
		objerror("an item has no floor");
};

void(string title, string file, float bit) make_item = {
	self.netname = title;
	self.items = bit;
	self.think = item_settle;
	self.nextthink = time + 0.1;
	setmodel(self, precache_model(file));
	setsize(self, '-16 -16 -24', '16 16 32');
};

void() item_key1 = { make_item("key", "progs/key.mdl", IT_KEY1); };

void() weapon_rocketlauncher = {
	self.ammo_rockets = 5;
	make_item("launcher", "progs/launcher.mdl", IT_ROCKET_LAUNCHER);
};
