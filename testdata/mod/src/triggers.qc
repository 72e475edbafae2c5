// Volumes that react to the player, and lights.

// refused is a link key of this game's own: what a trigger_lock fires if the player lacks the key.
.string refused;
.string map;
.float style;

void(void() on_touch) make_trigger = {
	self.solid = SOLID_TRIGGER;
	self.touch = on_touch;
	setmodel(self, self.model);
	self.model = "";
	self.modelindex = 0;
};

void() once_touch = {
	if (!is_player(other))
		return;
	if (self.classname == "trigger_secret") {
		found_secrets += 1;
		WriteByte(MSG_ALL, SVC_FOUNDSECRET);
	}
	activator = other;
	fire_target();
	remove(self);
};

void() trigger_once = { make_trigger(once_touch); };

void() trigger_secret = {
	total_secrets += 1;
	make_trigger(once_touch);
};

void() lock_touch = {
	if (!is_player(other) || time < self.ready_at)
		return;
	if (other.items & IT_KEY1) {
		other.items -= IT_KEY1;
		once_touch();
		return;
	}
	self.ready_at = time + 2;
	activator = other;
	centerprint(other, "The lock wants a key");
	fire(self.refused);
};

// A lock takes the player's key and fires its target, or else fires the name in refused.
void() trigger_lock = { make_trigger(lock_touch); };

void() info_teleport_destination = {};

void() teleport_touch = {
	entity to = find(world, targetname, self.target);
	if (!is_player(other) || !to)
		return;
	other.velocity = '0 0 0';
	other.angles = to.angles;
	other.fixangle = 1;
	setorigin(other, to.origin);
};

void() trigger_teleport = { make_trigger(teleport_touch); };

void() exit_touch = {
	if (!is_player(other))
		return;
	other.movetype = MOVETYPE_NONE;
	other.solid = SOLID_NOT;
	WriteByte(MSG_ALL, SVC_INTERMISSION);
	changelevel(self.map);
};

void() trigger_changelevel = { make_trigger(exit_touch); };

const float LIGHT_OFF = 1;

void() light_show = {
	if (self.spawnflags & LIGHT_OFF)
		lightstyle(self.style, "a");
	else
		lightstyle(self.style, "m");
};

void() light_use = {
	self.spawnflags = (self.spawnflags | LIGHT_OFF) - (self.spawnflags & LIGHT_OFF);
	light_show();
};

void() light = {
	if (self.targetname == "") {
		remove(self);
		return;
	}
	self.use = light_use;
	light_show();
};
