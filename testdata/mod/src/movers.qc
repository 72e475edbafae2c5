// Doors and buttons. Each slides once by its travel, a vector, in its duration in seconds.

.vector travel;
.float duration;
// opened is 1 once a mover has set off.
.float opened;
// lock names the key that a door needs, or that the player holds.
.string lock;

void() mover_arrive = {
	self.velocity = '0 0 0';
	setorigin(self, self.oldorigin + self.travel);
	activator = self.enemy;
	fire_target();
};

void() mover_use = {
	if (self.opened)
		return;
	self.opened = 1;
	self.enemy = activator;
	self.velocity = self.travel * (1 / self.duration);
	self.think = mover_arrive;
	self.nextthink = self.ltime + self.duration;
	sound(self, 2, "vault/slide.wav", 1, 1);
};

void() mover_blocked = { T_Damage(other, self, self, 1); };

void() make_mover = {
	if (self.duration <= 0)
		self.duration = 1;
	self.solid = SOLID_BSP;
	self.movetype = MOVETYPE_PUSH;
	self.use = mover_use;
	self.blocked = mover_blocked;
	self.oldorigin = self.origin;
	setmodel(self, self.model);
};

const float DOOR_GOLD_KEY = 8, DOOR_SILVER_KEY = 16;

void() locked_touch = {
	activator = other;
	float has_key = other.items & IT_KEY1;
	if (self.spawnflags & DOOR_GOLD_KEY)
		has_key = other.items & IT_KEY2;
	if (self.lock != "")
		has_key = other.lock == self.lock;
	if (has_key)
		mover_use();
	else
		centerprint(other, "It is locked");
};

void() func_door = {
	if (self.travel == '0 0 0') {
		objerror("a door needs a travel");
		return;
	}
	make_mover();
	if (self.lock != "" || self.spawnflags & (DOOR_GOLD_KEY | DOOR_SILVER_KEY))
		self.touch = locked_touch;
};

void() button_touch = {
	activator = other;
	if (is_player(other))
		mover_use();
};

// A button with health is pressed by a shot too.
void() func_button = {
	make_mover();
	self.touch = button_touch;
	self.die = mover_use;
	self.takedamage = self.health > 0;
};
