import type { ResearchStrings } from '../en/research.ts';

export default {
  webOffer: '要搜索网络吗？',
  webLeaves: '这个问题将从您的设备发送至 {host}，再由其转交给 AI 模型和搜索引擎。回答并非来自本网站。',
  webSimulated: '这个问题将从您的设备发送至 {host}。这只是演示：结果和模型均为模拟。',
  webStored: '问题还会保存在那里，用于训练 AI 模型。电子邮件地址和较长的号码会先被删除，但姓名不会。',
  webStart: '搜索',
  webSearching: '正在搜索网络…',
  webSteps: '步骤数：{count}',
  webRoles: '学生模型是成本较低的 AI 模型，没有把握时会询问教师模型。',
  webCosts: '网站为此花费了 {cost}；若只用教师模型，则需 {alone}。',

  planner: '规划',
  searcher: '搜索',
  triage: '筛选',
  reader: '阅读',
  writer: '撰写',
  student: '学生模型',
  teacher: '教师模型',
  tool: '工具',
  escalated: '已转交',
  uncertified: '未认证',
  simulated: '模拟',
  stepFailed: '失败',

  webBusy: '目前搜索次数过多，请稍后再试。',
  webQuota: '搜索额度暂时已用完。',
  webRefused: '无法搜索这个问题。',
  webFailed: '操作未成功，请重试。',

  codeHave: '我有访问码',
  codeAgain: '输入其他访问码',
  codeLabel: '访问码',
  codeSend: '使用访问码',
  codeAccepted: '您的访问码已通过验证。',
  codeWrong: '该访问码未通过验证。',
  codeBusy: '尝试次数过多，请稍后再试。',
} satisfies ResearchStrings;
