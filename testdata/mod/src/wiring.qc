// How entities set each other off.

// activator gets the credit for what is being fired.
entity activator;

// delay is how many seconds an entity waits before it fires.
.float delay;

float(entity e) is_player = { return e.flags & FL_CLIENT && e.health > 0; };

// fire uses every entity of a name, with self as the sender.
void(string name) fire = {
	if (name == "")
		return;
	entity e, sender = self, credit = activator, toucher = other;
	for (e = find(world, targetname, name); e; e = find(e, targetname, name)) {
		self = e;
		other = sender;
		activator = credit;
		if (e.use)
			e.use();
	}
	self = sender;
	other = toucher;
};

void() timer_ring = {
	activator = self.enemy;
	fire(self.target);
	remove(self);
};

// fire_target shows self's message, and fires its target now or after its delay.
void() fire_target = {
	if (self.message != "")
		centerprint(activator, self.message);
	if (self.delay <= 0) {
		fire(self.target);
		return;
	}
	entity timer = spawn();
	timer.classname = "timer";
	timer.target = self.target;
	timer.enemy = activator;
	timer.think = timer_ring;
	timer.nextthink = time + self.delay;
};
