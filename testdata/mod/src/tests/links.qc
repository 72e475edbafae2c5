// Classes whose keys reach find in each of the ways that the analysis of the bytecode has to follow.

.string alias, by_field, by_result, by_global, by_timer, spared, watched, stage, next_stage, gives_name;

string pending_name;

entity(entity after, .string field, string text) find_next = { return find(after, field, text); };

// fire_key fires what one of self's fields names, by either of an entity's names.
void(.string key) fire_key = {
	entity e, sender = self;
	fire(self.key);
	for (e = find_next(world, alias, self.key); e; e = find_next(e, alias, sender.key)) {
		self = e;
		e.use();
		self = sender;
	}
};

string(entity e) name_of = { return e.by_result; };

void() fire_pending = { fire(pending_name); };

void() sender_use = {
	fire_key(by_field);
	fire(name_of(self));
	pending_name = self.by_global;
	fire_pending();
	entity timer = spawn();
	timer.target = self.by_timer;
	timer.targetname = self.gives_name;
	timer.think = timer_ring;
	timer.nextthink = time + 1;
	entity e = find(world, targetname, self.spared);
	if (e)
		remove(e);
	self.enemy = find_next(world, targetname, self.watched);
	if (self.next_stage != "last")
		self.goalentity = find(world, stage, self.next_stage);
	fire("alarm");
	// A receiver may look for its senders.
	self.owner = find(world, refused, self.targetname);
	// A class is no name.
	self.aiment = find_next(world, classname, self.netname);
};

void() test_sender = { self.use = sender_use; };

void() rewire_use = { self.owner.target = self.message; };

// Here message is a link, which elsewhere is a text to show.
void() test_rewirer = { self.use = rewire_use; };

void() test_mute = {};

void() maker_use = {
	entity made = spawn();
	made.targetname = self.goalentity.noise1;
	self.enemy = spawn();
	self.enemy.targetname = self.noise2;
};

// Two fields that are sounds elsewhere hold the names of what a maker spawns: one of its own, and one of another's.
void() test_maker = { self.use = maker_use; };

void() test_player = {
	precache_sound(self.noise1);
	precache_sound(self.noise2);
};
