// Each script here checks itself, and ends by printing "ok".
#define IS( value, text ) is( value, text, #value )

void is( string got, string want, string what ) {
	if ( got != want ) {
		sys.error( what + " is " + got + ", not " + want );
	}
}

// These keep the order in which things happen.
string log;

void note( string word ) {
	log = log + word + " ";
}

string noted() {
	string all = sys.strLeft( log, sys.strLength( log ) - 1 );
	log = "";
	return all;
}

entity make( string type ) {
	sys.setSpawnArg( "scriptobject", type );
	return sys.spawn( "info_notnull" );
}
