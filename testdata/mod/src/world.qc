// The level itself.

void() main = {};
void() StartFrame = {};

void() worldspawn = {
	precache_model("progs/rocket.mdl");
	precache_sound("vault/pistol.wav");
	precache_sound("vault/slide.wav");
	precache_sound("vault/pickup.wav");
	lightstyle(0, "m");
};
