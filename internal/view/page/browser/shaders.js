// The shaders, which colour a surface as the Go package render does.

/** The numbers of the kinds of skin. A model is a wall to them. */
export const KINDS = { wall: 0, tool: 0, liquid: 1, sky: 2, sprite: 3 };

/** How many texels there are in a row of the tables of bodies and skins. */
export const TABLE_WIDTH = 1536;

/** How near the eye things are cut off. */
export const NEAR = 2;

const COMMON = `
precision highp float;
precision highp sampler2DArray;
const float LIQUID = ${KINDS.liquid}.0, SKY = ${KINDS.sky}.0, SPRITE = ${KINDS.sprite}.0;
bool is(float kind, float other) { return abs(kind - other) < 0.5; }
`;

export const VERTEX = `${COMMON}
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 places;
layout(location = 2) in vec3 numbers;
uniform highp sampler2D bodies, skins;
uniform vec3 eye, forward, right, up, spriteUp;
uniform vec2 focal;
invariant gl_Position;
out vec2 inTexture;
centroid out vec2 inAtlas;
out vec4 ray, frame, manner;

vec4 entry(highp sampler2D table, int i) { return texelFetch(table, ivec2(i % ${TABLE_WIDTH}, i / ${TABLE_WIDTH}), 0); }

void main() {
	int body = 2 * int(numbers.x), skin = 3 * int(numbers.y);
	vec4 pose = entry(bodies, body);      // pivot, yaw
	vec4 state = entry(bodies, body + 1); // shown, alternate, highlight, nudge
	vec4 layers = entry(skins, skin);     // colour and over, and their alternates
	vec4 look = entry(skins, skin + 1);   // kind, opacity, blocky, nudge
	vec2 tiles = entry(skins, skin + 2).xy;
	vec3 p = pose.xyz - eye;
	if (is(look.x, SPRITE)) {
		// Drawn nearer and smaller it looks the same, but a wall beside it does not cut it.
		float nearer = max(1.0 - min(0.9 * abs(position.x), 16.0) / length(p), 0.5);
		p = (p + right * position.x + spriteUp * position.y) * nearer;
	} else if (pose.w == 0.0) {
		p += position;
	} else {
		p += vec3(mat2(cos(pose.w), sin(pose.w), -sin(pose.w), cos(pose.w)) * position.xy, position.z);
	}
	vec2 aside = vec2(dot(p, right), dot(p, up)) * focal;
	float depth = dot(p, forward), least = length(aside) / 4000.0 + 0.001;
	// A corner exactly beside the eye is infinitely far out on the screen, which some rasterisers get wrong.
	if (abs(depth) < least) depth = least;
	// The nudges settle which of two faces in one plane is seen.
	float z = depth - ${2 * NEAR}.0 * (1.0 - state.w - look.w);
	gl_Position = state.x == 0.0 ? vec4(2, 2, 2, 1) : vec4(aside, z, depth);
	inTexture = places.xy * tiles;
	inAtlas = places.zw;
	ray = vec4(p, depth);
	frame = vec4(state.y == 0.0 ? layers.xy : layers.zw, numbers.z, state.z);
	manner = look;
}`;

export const DEPTH = "void main() {}";

export const FRAGMENT = `${COMMON}
uniform sampler2DArray sheet;
uniform sampler2D atlas;
uniform vec4 fog;
uniform float clock;
uniform vec2 tone; // gamma, and whether shadows are lifted
in vec2 inTexture;
centroid in vec2 inAtlas;
in vec4 ray, frame, manner;
out vec4 pixel;

vec4 sky() {
	vec3 way = ray.xyz * vec3(1, 1, 3);
	vec2 at = way.xy * (378.0 / 128.0) / length(way);
	float gone = clock / 16.0;
	vec4 clouds = textureLod(sheet, vec3(at + 2.0 * gone, frame.y), 0.0);
	return vec4(textureLod(sheet, vec3(at + gone, frame.x), 0.0).rgb * (1.0 - clouds.a) + clouds.rgb, 1);
}

vec4 surface(vec2 across, vec2 down) {
	vec2 at = inTexture;
	if (is(manner.x, LIQUID)) at += sin(3.14159265 * (at.yx + clock / 3.2)) / 8.0;
	if (manner.z > 0.5) {
		// Texels are squares, whose edges are blended over one pixel.
		vec2 size = vec2(textureSize(sheet, 0).xy), edge = floor(at * size + 0.5);
		at = (edge + clamp((at * size - edge) / clamp((abs(across) + abs(down)) * size, 1e-4, 1.0), -0.5, 0.5)) / size;
	}
	vec4 colour = textureGrad(sheet, vec3(at, frame.x), across, down);
	vec3 glow = vec3(0);
	if (frame.y > -0.5) glow = textureGrad(sheet, vec3(at, frame.y), across, down).rgb;
	vec3 light = textureLod(atlas, inAtlas / vec2(textureSize(atlas, 0)), 0.0).rgb * (255.0 / 128.0) * frame.z;
	light += tone.y * max(1.2 - 0.6 * light, 0.0) * float(!is(manner.x, LIQUID));
	if (is(manner.x, SPRITE)) light = 0.72 + 0.28 * min(light, 1.0);
	colour.rgb = min((max(colour.rgb - glow, 0.0) * light + glow) / max(colour.a, 1e-4), 1.0);
	float thickness = fog.a * ray.w;
	return vec4(mix(fog.rgb, colour.rgb, exp(-thickness * thickness)), colour.a);
}

void main() {
	vec2 across = dFdx(inTexture), down = dFdy(inTexture);
	if (is(manner.x, SKY)) pixel = sky();
	else pixel = surface(across, down);
#ifdef MASKED
	if (pixel.a < 0.5) discard;
#endif
	if (tone.x != 1.0) pixel.rgb = pow(pixel.rgb, tone.xxx);
	pixel = vec4(mix(pixel.rgb, vec3(1.0, 0.72, 0.15), frame.w), pixel.a * manner.y);
}`;
