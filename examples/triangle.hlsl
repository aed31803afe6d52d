// dxc -T vs_6_0 -E vs -Fo triangle.vs.dxil, and -T ps_6_0 -E ps -Fo triangle.ps.dxil
Texture2D<float4> board : register(t0);
SamplerState sharp : register(s1);

struct Varyings { float4 position : SV_Position; float2 place : TEXCOORD; };

Varyings vs(float2 position : POSITION, float2 place : TEXCOORD)
{
    Varyings varyings = { float4(position, 0, 1), place };
    return varyings;
}

float4 ps(Varyings varyings) : SV_Target { return board.Sample(sharp, varyings.place); }
