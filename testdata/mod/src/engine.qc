// The globals and fields that the engine knows by their place. Their names and their order make the file's checksum.

entity self, other, world;
float time, frametime, force_retouch;
string mapname;
float deathmatch, coop, teamplay, serverflags;
float total_secrets, total_monsters, found_secrets, killed_monsters;
float parm1, parm2, parm3, parm4, parm5, parm6, parm7, parm8;
float parm9, parm10, parm11, parm12, parm13, parm14, parm15, parm16;
vector v_forward, v_up, v_right;
float trace_allsolid, trace_startsolid, trace_fraction;
vector trace_endpos, trace_plane_normal;
float trace_plane_dist;
entity trace_ent;
float trace_inopen, trace_inwater;
entity msg_entity;
void() main, StartFrame, PlayerPreThink, PlayerPostThink;
void() ClientKill, ClientConnect, PutClientInServer, ClientDisconnect, SetNewParms, SetChangeParms;
void end_sys_globals;

.float modelindex;
.vector absmin, absmax;
.float ltime, movetype, solid;
.vector origin, oldorigin, velocity, angles, avelocity, punchangle;
.string classname, model;
.float frame, skin, effects;
.vector mins, maxs, size;
.void() touch, use, think, blocked;
.float nextthink;
.entity groundentity;
.float health, frags, weapon;
.string weaponmodel;
.float weaponframe, currentammo, ammo_shells, ammo_nails, ammo_rockets, ammo_cells, items, takedamage;
.entity chain;
.float deadflag;
.vector view_ofs;
.float button0, button1, button2, impulse, fixangle;
.vector v_angle;
.float idealpitch;
.string netname;
.entity enemy;
.float flags, colormap, team, max_health, teleport_time, armortype, armorvalue, waterlevel, watertype;
.float ideal_yaw, yaw_speed;
.entity aiment, goalentity;
.float spawnflags;
.string target, targetname;
.float dmg_take, dmg_save;
.entity dmg_inflictor, owner;
.vector movedir;
.string message;
.float sounds;
.string noise, noise1, noise2, noise3;
void end_sys_fields;

// The engine looks this field up by its name.
.float gravity;

const float MOVETYPE_NONE = 0, MOVETYPE_WALK = 3, MOVETYPE_STEP = 4, MOVETYPE_FLY = 5, MOVETYPE_TOSS = 6;
const float MOVETYPE_PUSH = 7, MOVETYPE_NOCLIP = 8, MOVETYPE_FLYMISSILE = 9, MOVETYPE_BOUNCE = 10;
const float SOLID_NOT = 0, SOLID_TRIGGER = 1, SOLID_BBOX = 2, SOLID_SLIDEBOX = 3, SOLID_BSP = 4;
const float FL_FLY = 1, FL_CLIENT = 8, FL_MONSTER = 32, FL_GODMODE = 64, FL_NOTARGET = 128, FL_ITEM = 256;
const float FL_ONGROUND = 512;
const float CONTENT_EMPTY = -1, CONTENT_SOLID = -2, CONTENT_WATER = -3;
const float DAMAGE_NO = 0, DAMAGE_YES = 1, DAMAGE_AIM = 2;
const float IT_SHOTGUN = 1, IT_ROCKET_LAUNCHER = 32, IT_KEY1 = 131072;
const float TRACE_ALL = 0, TRACE_BRUSHES = 1;
const float MSG_BROADCAST = 0, MSG_ONE = 1, MSG_ALL = 2;
const float SVC_SETVIEW = 5, SVC_TEMPENTITY = 23, SVC_KILLEDMONSTER = 27, SVC_FOUNDSECRET = 28, SVC_INTERMISSION = 30;
const float TE_EXPLOSION = 3;
