// A class that tests the machine stops the game if it finds a fault, and else prints how many checks have passed.

float checks_passed;

void(float holds, string what) check = {
	if (!holds)
		error("failed: ", what);
	checks_passed += 1;
};

void(string subject) report_checks = {
	bprint(subject, ": ", ftos(checks_passed), " checks pass\n");
	checks_passed = 0;
};

float(vector a, vector b) is_near = { return vlen(a - b) < 0.05; };
