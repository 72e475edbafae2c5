// test_opcodes tries every opcode when it is used. The operands are variables, so that the compiler folds nothing.

.float slot_float;
.vector slot_vector;
.string slot_string;
.entity slot_entity;
..float slot_field;
.void() slot_function;

void(float zero, float two, float three, float large) test_floats = {
	check(two + three == 5 && two - three == -1 && two * three == 6 && three / two == 1.5, "arithmetic");
	check(large + 1 == large, "single precision");
	check(two / zero > large, "division by zero");
	check(two < three && three > two && two <= 2 && two >= 2 && two != three, "comparisons that hold");
	check(!(three < two || two > three || three <= two || two >= three || two == three), "comparisons that fail");
	check((three & two) == 2 && (two | 5) == 7 && (three * 1.9 & 255) == 5, "bits");
	check((-three & 255) == 253 && (-two | 1) == -1, "negative bits");
	float minus_zero = zero * -1, branch = zero;
	if (minus_zero)
		branch = 1;
	check(branch == 1 && (!minus_zero) && (minus_zero || zero) == 0, "a branch tests bits, and not tests the value");
	float not_a_number = zero / zero;
	check(not_a_number != zero / zero && !(not_a_number < large), "what is no number");
};

void(vector none, vector a, vector b, float two) test_vectors = {
	check(a + b == '5 -3 9' && a - b == '-3 7 -3', "sums of vectors");
	check(a * b == 12, "the dot product");
	check(a * two == '2 4 6' && two * a == '2 4 6', "scaling");
	check(a != b && !(a != '1 2 3') && !(a == '1 2 4'), "comparisons of vectors");
	check((!none) == 1 && (!a) == 0, "not of a vector");
};

void(string empty, string one) test_handles = {
	string made = ftos(1), unset = world.slot_string;
	check(one == made && one != empty && !(one != made) && empty == unset, "strings compare by their text");
	check((!empty) == 1 && (!unset) == 1 && (!made) == 0, "not of a string");
	// The compiler copies strings as floats, unless it is told the opcode.
	asm STORE_S one unset;
	check(unset == "1", "a copy of a string");
	entity me = self, nobody = world;
	check(me == self && me != nobody && (!nobody) == 1 && (!me) == 0, "entities");
	local void() some, no_function;
	some = main;
	no_function = world.slot_function;
	check(some == main && some != StartFrame && (!no_function) == 1 && (!some) == 0, "functions");
};

void() test_fields = {
	entity e = spawn();
	e.slot_float = 7;
	e.slot_vector = '1 2 3';
	e.slot_string = "text";
	e.slot_entity = self;
	e.slot_field = slot_float;
	e.slot_function = test_fields;
	local .float chosen;
	chosen = e.slot_field;
	check(e.chosen == 7 && e.slot_vector == '1 2 3' && e.slot_vector_y == 2, "fields of numbers");
	check(e.slot_string == "text" && e.slot_entity == self && e.slot_function == test_fields, "fields of handles");
	chosen = health;
	e.chosen = 12;
	e.origin = '8 16 24';
	e.origin_y = 32;
	e.flags = -2;
	e.gravity = 0.5;
	check(e.health == 12 && e.origin == '8 32 24' && e.flags == -2 && e.gravity == 0.5, "the engine's fields");
	remove(e);
	check(e.origin == '0 0 0' && e.nextthink == -1 && e.health == 12 && e.slot_float == 7, "a freed entity");
};

float(float n) factorial = {
	if (n <= 1)
		return 1;
	return n * factorial(n - 1);
};

float() count_up = {
	float uncleared;
	uncleared += 1;
	return uncleared;
};

float(float a, vector b, float c, float d, float e, float f) sum6 = { return a + b_z + c + d + e + f; };
float(float a, float b, float c, float d, float e, float f, float g) sum7 = { return a + b + c + d + e + f + g; };
vector(float a, float b, float c, float d, float e, float f, float g, vector h) scale8 = {
	return h * sum7(a, b, c, d, e, f, g);
};

void() test_calls = {
	check(factorial(5) == 120, "recursion");
	check(count_up() == 1 && count_up() == 1, "locals are put back");
	check(sum6(1, '0 0 2', 3, 4, 5, 6) == 21 && scale8(1, 1, 1, 1, 1, 1, 1, '1 0 2') == '7 0 14', "parameters");
	float rounds;
	rounds = 0;
	do
		rounds += 1;
	while (rounds < 3);
	while (rounds < 5)
		rounds += 1;
	check(rounds == 5, "loops");
};

void() test_state = [9, test_calls] {
	check(self.frame == 9 && self.think == test_calls && fabs(self.nextthink - time - 0.1) < 0.001, "state");
	self.nextthink = 0;
};

void() opcodes_use = {
	test_floats(0, 2, 3, 16777216);
	test_vectors('0 0 0', '1 2 3', '4 -5 6', 2);
	test_handles("", "1");
	test_fields();
	test_calls();
	test_state();
	report_checks("opcodes");
};

void() test_opcodes = { self.use = opcodes_use; };
