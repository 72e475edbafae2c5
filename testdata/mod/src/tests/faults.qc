// test_fault goes wrong when it is used, in the way of the function that its key "use" names.

void() test_fault = {};

void() missing_builtin = #71;

void() fault_error = { error("on ", "purpose"); };
void() fault_objerror = { objerror("on purpose"); };
void() fault_null_call = { self.think(); };
void() fault_world = { self.enemy.health = 1; };
void() fault_builtin = { missing_builtin(); };
void() fault_late_precache = { precache_sound("late.wav"); };
void() fault_model = { setmodel(self, self.classname); };
void() fault_size = { setsize(self, '1 1 1', '0 0 0'); };
void() fault_entity = { self.health = self.aiment.health; };
void() fault_recursion = { fault_recursion(); };

void() fault_loop = {
	while (1) {}
};

void() fault_flood = {
	while (1)
		spawn();
};

void() fault_chatter = {
	while (1)
		bprint("\n");
};

void() fault_traces = {
	while (1)
		traceline('0 0 8', '0 0 9', TRACE_ALL, self);
};
