// Things that are only seen or heard. Their keys name their files.

.string mdl;
.float track;

void() misc_model = {
	if (self.mdl == "") {
		objerror("a model needs an mdl");
		return;
	}
	setmodel(self, precache_model(self.mdl));
	makestatic(self);
};

void() sound_use = { sound(self, 0, self.noise, 1, 1); };

void() misc_sound = {
	precache_sound(self.noise);
	self.use = sound_use;
};

void() music_use = {
	WriteByte(MSG_ALL, SVC_CDTRACK);
	WriteByte(MSG_ALL, self.track);
	WriteByte(MSG_ALL, self.track);
};

void() misc_music = { self.use = music_use; };
