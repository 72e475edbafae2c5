// Damage, and the player's two weapons.

// die is called when an entity's health has run out.
.void() die;
// ready_at is when an entity can attack again.
.float ready_at;

// Tools look for a function of this name.
void(entity victim, entity inflictor, entity attacker, float points) T_Damage = {
	if (!victim.takedamage || victim.flags & FL_GODMODE)
		return;
	victim.health -= points;
	if (attacker.flags & FL_CLIENT && victim.flags & FL_MONSTER)
		victim.enemy = attacker;
	if (victim.health > 0)
		return;
	entity dealer = self;
	self = victim;
	activator = attacker;
	victim.takedamage = DAMAGE_NO;
	victim.die();
	self = dealer;
};

vector(entity e) eyes = { return e.origin + e.view_ofs; };

void() fire_pistol = {
	makevectors(self.v_angle);
	traceline(eyes(self), eyes(self) + 2048 * v_forward, TRACE_ALL, self);
	sound(self, 1, "vault/pistol.wav", 1, 1);
	self.punchangle_x = -2;
	self.ready_at = time + 0.4;
	T_Damage(trace_ent, self, self, 20);
};

void() rocket_burst = {
	WriteByte(MSG_BROADCAST, SVC_TEMPENTITY);
	WriteByte(MSG_BROADCAST, TE_EXPLOSION);
	WriteCoord(MSG_BROADCAST, self.origin_x);
	WriteCoord(MSG_BROADCAST, self.origin_y);
	WriteCoord(MSG_BROADCAST, self.origin_z);
	entity e;
	for (e = findradius(self.origin, 96); e; e = e.chain)
		T_Damage(e, self, self.owner, 80);
	remove(self);
};

void() fire_rocket = {
	makevectors(self.v_angle);
	entity rocket = spawn();
	rocket.classname = "rocket";
	rocket.owner = self;
	rocket.movetype = MOVETYPE_FLYMISSILE;
	rocket.solid = SOLID_BBOX;
	rocket.velocity = aim(self, 800) * 800;
	rocket.touch = rocket.think = rocket_burst;
	rocket.nextthink = time + 4;
	setmodel(rocket, "progs/rocket.mdl");
	setsize(rocket, '0 0 0', '0 0 0');
	setorigin(rocket, eyes(self));
	self.ammo_rockets -= 1;
	self.ready_at = time + 0.8;
};
