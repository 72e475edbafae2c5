// Doors and buttons. Each slides once by its travel, a vector, in its duration in seconds.

.vector travel;
.float duration;
// opened is 1 once a mover has set off.
.float opened;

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

void() func_door = {
	if (self.travel == '0 0 0')
		objerror("a door needs a travel");
	else
		make_mover();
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
