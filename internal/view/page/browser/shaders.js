// The shaders, which colour a surface as the Go package render does.

/** The shaders' code for each kind of texture. They treat a model's skin as a wall texture. */
export const SURFACE_KINDS = { wall: 0, tool: 0, liquid: 1, sky: 2, sprite: 3 };

/** The width in texels of the lookup tables of bodies and of textures. */
export const TABLE_WIDTH = 1536;

/** The distance from the eye to the near clipping plane. */
export const NEAR_PLANE = 2;

const COMMON = `
precision highp float;
precision highp sampler2DArray;
const float LIQUID = ${SURFACE_KINDS.liquid}.0, SKY = ${SURFACE_KINDS.sky}.0, SPRITE = ${SURFACE_KINDS.sprite}.0;
bool is(float kind, float other) { return abs(kind - other) < 0.5; }
`;

export const VERTEX_SHADER = `${COMMON}
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 texCoords;
layout(location = 2) in vec3 indices;
uniform highp sampler2D bodyTable, textureTable;
uniform vec3 eye, forward, right, up, spriteUp;
uniform vec2 focal;
invariant gl_Position;
out vec2 uv;
centroid out vec2 lightmapUV;
out vec4 ray, frame, material;

vec4 lookUp(highp sampler2D table, int i) {
	return texelFetch(table, ivec2(i % ${TABLE_WIDTH}, i / ${TABLE_WIDTH}), 0);
}

void main() {
	int body = 2 * int(indices.x), row = 3 * int(indices.y);
	vec4 pose = lookUp(bodyTable, body);         // pivot, yaw
	vec4 state = lookUp(bodyTable, body + 1);    // visible, alternate, highlight, depth bias
	vec4 layers = lookUp(textureTable, row);     // base and glow images, and their alternates
	vec4 params = lookUp(textureTable, row + 1); // kind, opacity, blocky, depth bias
	vec2 tiles = lookUp(textureTable, row + 2).xy;
	vec3 p = pose.xyz - eye;
	if (is(params.x, SPRITE)) {
		// A sprite that is drawn nearer and smaller looks the same, but is not cut by a wall beside it.
		float nearer = max(1.0 - min(0.9 * abs(position.x), 16.0) / length(p), 0.5);
		p = (p + right * position.x + spriteUp * position.y) * nearer;
	} else if (pose.w == 0.0) {
		p += position;
	} else {
		p += vec3(mat2(cos(pose.w), sin(pose.w), -sin(pose.w), cos(pose.w)) * position.xy, position.z);
	}
	vec2 clipXY = vec2(dot(p, right), dot(p, up)) * focal;
	float depth = dot(p, forward), minDepth = length(clipXY) / 4000.0 + 0.001;
	// A vertex exactly beside the eye is infinitely far out on the screen, which some rasterisers get wrong.
	if (abs(depth) < minDepth) depth = minDepth;
	// The depth biases decide which of two coplanar faces is seen.
	float z = depth - ${2 * NEAR_PLANE}.0 * (1.0 - state.w - params.w);
	gl_Position = state.x == 0.0 ? vec4(2, 2, 2, 1) : vec4(clipXY, z, depth);
	uv = texCoords.xy * tiles;
	lightmapUV = texCoords.zw;
	ray = vec4(p, depth);
	frame = vec4(state.y == 0.0 ? layers.xy : layers.zw, indices.z, state.z);
	material = params;
}`;

/** The part of a vertex shader that projects a point of the level, a little nearer than the level's own faces. */
export const PROJECTION = `
uniform vec3 eye, forward, right, up;
uniform vec2 focal;

vec4 project(vec3 point, float bias) {
	vec3 p = point - eye;
	vec2 clipXY = vec2(dot(p, right), dot(p, up)) * focal;
	float depth = dot(p, forward), minDepth = length(clipXY) / 4000.0 + 0.001;
	if (abs(depth) < minDepth) depth = minDepth;
	return vec4(clipXY, depth - ${2 * NEAR_PLANE}.0 * (1.0 + bias), depth);
}`;

export const DEPTH_ONLY_SHADER = "void main() {}";

export const FRAGMENT_SHADER = `${COMMON}
uniform sampler2DArray images;
uniform sampler2D atlas;
uniform vec4 fog;
uniform float clock;
uniform vec3 tone; // gamma, whether shadows are lifted, and how grey the level is
in vec2 uv;
centroid in vec2 lightmapUV;
in vec4 ray, frame, material;
out vec4 pixel;

vec4 sky() {
	vec3 dir = ray.xyz * vec3(1, 1, 3);
	vec2 at = dir.xy * (378.0 / 128.0) / length(dir);
	float scroll = clock / 16.0;
	vec4 clouds = textureLod(images, vec3(at + 2.0 * scroll, frame.y), 0.0);
	return vec4(textureLod(images, vec3(at + scroll, frame.x), 0.0).rgb * (1.0 - clouds.a) + clouds.rgb, 1);
}

vec4 surface(vec2 ddx, vec2 ddy) {
	vec2 at = uv;
	if (is(material.x, LIQUID)) at += sin(3.14159265 * (at.yx + clock / 3.2)) / 8.0;
	if (material.z > 0.5) {
		// Texels are squares, whose edges are blended over one pixel.
		vec2 size = vec2(textureSize(images, 0).xy), edge = floor(at * size + 0.5);
		at = (edge + clamp((at * size - edge) / clamp((abs(ddx) + abs(ddy)) * size, 1e-4, 1.0), -0.5, 0.5)) / size;
	}
	vec4 colour = textureGrad(images, vec3(at, frame.x), ddx, ddy);
	vec3 glow = vec3(0);
	if (frame.y > -0.5) glow = textureGrad(images, vec3(at, frame.y), ddx, ddy).rgb;
	vec3 light = textureLod(atlas, lightmapUV / vec2(textureSize(atlas, 0)), 0.0).rgb * (255.0 / 128.0) * frame.z;
	light += tone.y * max(1.2 - 0.6 * light, 0.0) * float(!is(material.x, LIQUID));
	if (is(material.x, SPRITE)) light = 0.72 + 0.28 * min(light, 1.0);
	colour.rgb = min((max(colour.rgb - glow, 0.0) * light + glow) / max(colour.a, 1e-4), 1.0);
	float thickness = fog.a * ray.w;
	return vec4(mix(fog.rgb, colour.rgb, exp(-thickness * thickness)), colour.a);
}

void main() {
	vec2 ddx = dFdx(uv), ddy = dFdy(uv);
	if (is(material.x, SKY)) pixel = sky();
	else pixel = surface(ddx, ddy);
#ifdef MASKED
	if (pixel.a < 0.5) discard;
#endif
	if (tone.x != 1.0) pixel.rgb = pow(pixel.rgb, tone.xxx);
	pixel.rgb = mix(pixel.rgb, vec3(dot(pixel.rgb, vec3(0.3, 0.586, 0.114))), tone.z);
	pixel = vec4(mix(pixel.rgb, vec3(1.0, 0.72, 0.15), frame.w), pixel.a * material.y);
}`;
