/*!
name: Both stages from clang: varyings, the position in the pixel stage, a discard, and a target that is not the first
clang: 6_0
vertices: 3
attribute 0: float2 -1 -1  -1 3  3 -1
target 1: float2
!*/
typedef vector<float, 2> float2;
typedef vector<float, 4> float4;

struct Varyings { float4 position : SV_Position; float2 place : PLACE; };

Varyings vs(float2 p : POSITION)
{
    Varyings o;
    o.position = float4(2 * p, 0, 2);
    o.place = 4 * p + 3.5;
    return o;
}

float2 ps(Varyings i) : SV_Target1
{
    __builtin_hlsl_elementwise_clip(i.place.y - 5.5);
    return float2(i.place.x + 10 * i.position.y, i.position.w);
}

/*=
target 1:
5,2 6,2 7,2 8,2 9,2 10,2 11,2 12,2
15,2 16,2 17,2 18,2 19,2 20,2 21,2 22,2
. . . . . . . .
. . . . . . . .
. . . . . . . .
. . . . . . . .
. . . . . . . .
. . . . . . . .
=*/
